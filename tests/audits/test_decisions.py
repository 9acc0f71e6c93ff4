import pytest
from bs4 import BeautifulSoup
from flask import g, render_template

from tests.audits.logs import a_round, decide, log, texts, totals, upload
from tests.stored import stored_bytes
from tests.web.visitors import rows, words
from trainer.school import accounts
from trainer.school.audits import names
from trainer.store import groups, people
from trainer.store.people import Role

STATES = "SELECT state FROM findings ORDER BY id"
DEALERS = "SELECT name, person_id FROM audit_shares ORDER BY id"


@pytest.fixture
def carmen(visit):
    visitor = visit("carmen")
    upload(visitor)
    return visitor


def person(school, person_id):
    with school.db.reading() as db:
        return people.by_id(db, person_id)


def join(school, group_id, role, *ids):
    with school.db.writing() as db:
        groups.join(db, group_id, role, ids)


def test_a_confirmed_finding_reaches_its_dealer_who_replies(carmen, visit, app, school):
    def notice():
        with app.test_request_context():
            g.person = person(school, 1)
            return render_template("audits/unread.html").strip()

    ana = visit("ana")
    assert "nothing on your record" in ana.read("/progress/findings")
    assert notice() == ""
    decide(carmen, [1, 2])
    assert "ruled on 2 findings" in notice()
    assert "Seen on the tape." in ana.read("/progress/findings/1")
    assert "ruled on 1 finding " in notice()
    for _ in "12":
        ana.post("/progress/findings/1", text="It was <b>a tip</b>.")
    assert "1 finding has a reply" in carmen.read("/floor/audits")
    decide(carmen, [1], "dismissed", "So it was.")
    assert "has a reply" not in carmen.read("/floor/audits")
    said = texts(ana, "/progress/findings/1", "#remarks article p")
    assert said == ["Seen on the tape.", "It was <b>a tip</b>.", "So it was."]
    assert "Findings on your record: 1." in ana.read("/progress/findings")
    kinds = rows(school, "SELECT kind FROM history WHERE subject_id = 1 AND actor_id = 3")
    assert kinds == [("finding-confirmed",)] * 2 + [("finding-dismissed",)]


def test_the_training_record_has_only_what_stands_confirmed(carmen):
    decide(carmen, [1, 2])
    decide(carmen, [1, 3], "dismissed", "A slip of the pen.")
    for query in ("", "?format=csv"):
        printed = carmen.get(f"/trainees/1/sign-off/record{query}").text
        assert printed.count("Bet settled wrongly") == 1
        assert "The house lost 10. · Seen on the tape." in printed
        assert "slip of the pen" not in printed
    history = carmen.read("/floor/history?topic=audits")
    assert history.count("Audit 1 · Win, lose or tie · A slip of the pen.") == 2


def test_a_dealer_never_sees_one_that_was_only_dismissed(carmen, visit):
    decide(carmen, [1], "dismissed")
    assert visit("ana").get("/progress/findings/1").status_code == 404


@pytest.mark.parametrize(("done", "skill"), [(b"pay,1,,40", "payouts"), (b"take,1,,20", "results")])
def test_one_click_assigns_the_drill(visit, school, done, skill):
    carmen = visit("carmen")
    upload(carmen, log(a_round(1, "Beto")).replace(b"pay,1,,20", done))
    decide(carmen, [1])
    page = BeautifulSoup(carmen.get("/floor/audits/1").text, "html.parser")
    (form,) = page.select(".findings form")
    fields = {each["name"]: each["value"] for each in form.select("input")}
    assert carmen.post(form["action"], **fields).location == "/floor/audits/1"
    assigned = rows(school, "SELECT person_id, house, skill FROM assignments")
    assert assigned == [(2, "european", skill)]


@pytest.mark.parametrize("reason", [" ", "x" * 501])
def test_a_decision_needs_a_reason_and_keeps_the_ticks(carmen, school, reason):
    response = decide(carmen, [1, 2], reason=reason)
    assert response.status_code == 400
    page = BeautifulSoup(response.text, "html.parser")
    assert [box["value"] for box in page.select("[name=finding][checked]")] == ["1:1", "2:1"]
    assert page.select_one("#reason").text.strip() == reason.strip()
    assert set(rows(school, STATES)) == {("open",)}


def test_a_stale_page_changes_nothing_and_a_double_click_counts_once(carmen, school):
    form = {"decision": "confirmed", "reason": "Yes."}
    assert [carmen.post("/floor/audits", finding="2:1", **form).status_code for _ in "12"] == [
        303
    ] * 2
    stale = carmen.post("/floor/audits", finding=["1:1", "2:1"], decision="dismissed", reason="No.")
    assert "Somebody has ruled" in words(stale)
    assert rows(school, STATES)[:2] == [("open",), ("confirmed",)]
    assert rows(school, "SELECT count(*) FROM finding_remarks") == [(1,)]


def test_nobody_rules_on_their_own_finding(visit, school):
    with school.db.writing() as db:
        people.set_roles(db, 3, {Role.SUPERVISOR, Role.TRAINEE})
    for group_id in (1, 2):
        join(school, group_id, Role.TRAINEE, 3)
    carmen = visit("carmen")
    upload(carmen, log(a_round(1, "Carmen", paid=25)))
    assert "Nobody rules on their own" in words(decide(carmen, [1], "dismissed"))
    assert carmen.post("/floor/audits/1/dealers/1", version=1).status_code == 400
    assert carmen.post("/floor/audits/1/remove").status_code == 400
    assert decide(visit("dora"), [1]).status_code == 303


def test_another_supervisor_sees_only_their_own_trainees_part(carmen, visit, school):
    dora = visit("dora")
    assert "No audits yet" in dora.read("/floor/audits")
    for query in ("/1?", "/1?report=dealers&", "?trainee=1&", "?group=1&"):
        assert dora.get(f"/floor/audits{query}format=csv").status_code == 404
    join(school, 2, Role.TRAINEE, 2)
    assert totals(dora, "/floor/audits/1")["Rounds"] == "2"
    for query in ("", "/1", "/1?name=1", "/1?format=csv", "?format=csv&report=seats"):
        assert "Ana" not in dora.get(f"/floor/audits{query}").text
    assert dora.get("/floor/audits/findings/1").status_code == 404
    assert decide(dora, [1, 4]).status_code == 404
    assert dora.post("/floor/audits/1/remove").status_code == 404
    assert decide(dora, [4]).status_code == 303


def test_a_log_filed_by_a_stranger_reaches_the_dealers_supervisor(visit, school):
    dora, carmen = visit("dora"), visit("carmen")
    upload(dora)
    assert rows(school, DEALERS) == [("ana", None), ("Beto", None)]
    assert upload(carmen).location == "/floor/audits/1"
    assert rows(school, DEALERS) == [("ana", 1), ("Beto", 2)]
    decide(carmen, [1])
    for path in ("/floor/audits/findings/1", "/floor/audits/1?format=csv"):
        assert "Seen on the tape." not in dora.get(path).text
    assert decide(dora, [1], "dismissed").status_code == 400
    upload(carmen, other := log(a_round(1)))
    assert "Carmen has filed this log already" in words(upload(dora, other))


@pytest.mark.parametrize(
    ("logged", "who"),
    [
        ("ANA PENA", 1),
        ("Peña, Ana", 1),
        ("417", 1),
        ("beto", 2),
        ("Peña", None),  # only part of a name
        ("ana", None),  # one's username, and the other's first name
        ("9", None),
        ("raul", None),  # not her trainee
    ],
)
def test_a_name_is_matched_only_beyond_doubt(school, logged, who):
    with school.db.writing() as db:
        people.change(db, 1, name="Ana Peña", staff_number="00417")
        people.change(db, 2, name="Ana Silva")
        assert names.known_to(db, people.by_id(db, 3)).match(logged) == who
        people.change(db, 2, name="Ana Peña")
        assert names.known_to(db, people.by_id(db, 3)).match("Ana Peña") is None


def test_the_supervisor_says_who_a_name_is_and_can_correct_it(visit, school):
    carmen, ana, beto = map(visit, ("carmen", "ana", "beto"))
    upload(carmen, log(a_round(1, "La Flaca", paid=25)))
    decide(carmen, [1])
    naming = "/floor/audits/1/dealers/1"
    assert carmen.post(naming, version=1, person=4).status_code == 404
    carmen.post(naming, version=1, person=1)
    assert "Seen on the tape." in ana.read("/progress/findings/1")
    ana.post("/progress/findings/1", text="I was off that day.")
    assert "Dismiss those first" in words(carmen.post(naming, version=2, person=2))
    decide(carmen, [1], "dismissed", "Not hers.")
    assert "Look again" in words(carmen.post(naming, version=1, person=2))
    carmen.post(naming, version=2, person=2)
    assert rows(school, STATES) == [("open",)]
    decide(carmen, [1], reason="His.")
    assert texts(beto, "/progress/findings/1", "#remarks article p") == ["His."]
    assert ana.get("/progress/findings/1").status_code == 404


def test_a_log_with_no_dealer_column_is_the_chosen_dealers(visit, school):
    upload(visit("carmen"), log(a_round(1, "")), dealer="2")
    assert rows(school, DEALERS) == [("", 2)]


def test_erasure_removes_a_name_from_a_log(visit, school, tmp_path):
    with school.db.writing() as db:
        people.change(db, 1, name="Zoraida Quiroga")
    carmen, dora = visit("carmen"), visit("dora")
    upload(carmen, log(a_round(1, "QUIROGA Zoraida", 25, note="Quiroga")), title="Quiroga's night")
    decide(carmen, [1], reason="Quiroga did.")
    visit("ana").post("/progress/findings/1", text="I, Quiroga, did not.")
    upload(dora, log(a_round(1, "Zoraida Quiroga", 30, note="Quiroga")), title="Zoraida Quiroga")
    decide(dora, [2], reason="Quiroga again.")
    assert accounts.erase(school, person(school, 5), 1, "ana")
    assert b"quiroga" not in stored_bytes(school, tmp_path).lower()
    assert rows(school, "SELECT length(round_rows) FROM findings") == [(0,), (0,)]
    assert "#1" in carmen.read("/floor/audits/findings/1")
    assert totals(carmen)["Overpaid"] == "5"

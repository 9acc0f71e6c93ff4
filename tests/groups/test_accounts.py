import csv
from io import BytesIO
from zipfile import ZipFile

import pytest
from sqlalchemy import JSON, Column, ForeignKey, Integer, Table, Text

from tests.exams.desk import Sitter, add_gift, publish
from tests.groups.rolls import codes, logged, promote
from tests.stored import stored_bytes
from tests.web.test_signing_in import is_in
from tests.web.visitors import rows, words
from trainer.exams.grading import Corrections
from trainer.school.exams import marking
from trainer.store import personal
from trainer.store.comments import comments
from trainer.store.schema import metadata

ANA = "/trainees/1/account"
IDENTITY = {"name": "Anastasia Quiroga", "username": "aquiroga", "staff_number": "ZX-90417"}
TWO_WORDS = "Who deals? {=dealer}\n\nWho bets? {=player}"


def exported(visitor, account=ANA):
    with ZipFile(BytesIO(visitor.post(f"{account}/export").data)) as archive:
        return {name: archive.read(name).decode("utf-8-sig") for name in archive.namelist()}


def table(files, name):
    return list(csv.DictReader(files[f"{name}.csv"].splitlines(keepends=True)))


def sit_an_exam(visit, **terms):
    """Ana gets one word right, gives her name for the other, and signs a report."""
    raul = visit("raul")
    publish(raul, [*add_gift(raul.school, TWO_WORDS), "drill:totals"], **terms)
    sitter = Sitter(visit("ana"))
    for entry in (each for each in sitter.paper if each.written):
        sitter.write(entry.number, "Dealer" if "deals" in entry.written.text.en else "Quiroga does")
    sitter.tap_all()
    sitter.visitor.post(f"{sitter.url}/reports", position=1, text="Unclear. Anastasia Quiroga")
    sitter.hand_in()
    return sitter


@pytest.fixture
def remarks(school):
    """A table that the export and the erasure have never heard of."""
    personal.tables()
    added = Table(
        "remarks",
        metadata,
        Column("id", Integer, primary_key=True),
        Column("answer_id", ForeignKey("answers.id")),
        Column("writer_id", ForeignKey("people.id")),
        Column("text", Text, info={"personal": True}),
        Column("extras", JSON, info={"personal": True}),
    )
    with school.db.writing() as db:
        added.create(db)
    yield added
    metadata.remove(added)


def test_a_supervisor_corrects_details_and_a_stale_or_clashing_edit_changes_nothing(visit, school):
    carmen = visit("carmen")
    assert carmen.post(ANA, **IDENTITY, language="es", version=1).status_code == 303
    assert "changed meanwhile" in words(carmen.post(ANA, name="Other", version=1))
    for clash in ({"username": "INES"}, {"staff_number": "zx-90417"}, {"username": "a b"}):
        refused = carmen.post("/trainees/2/account", name="Alberto", version=1, **clash)
        assert (refused.status_code, 'value="Alberto"' in refused.text) == (400, True)
    assert rows(
        school, "SELECT name, username, language FROM people WHERE id <= 2 ORDER BY id"
    ) == [
        ("Anastasia Quiroga", "aquiroga", "es"),
        ("Beto", "beto", None),
    ]


def test_a_leaver_is_shut_out_keeps_their_record_and_can_come_back(visit, school):
    ana, carmen = visit("ana"), visit("carmen")
    sitting, code = ana.sit("cut"), codes(carmen.post(f"{ANA}/slip"))["ana"]
    for _ in "12":
        carmen.post(f"{ANA}/deactivate")
    assert not is_in(ana)
    assert ana.post("/sign-in", code=code).status_code == 400
    assert carmen.post(f"{ANA}/slip").status_code == 400
    assert carmen.get(f"/sittings/{sitting}/record").status_code == 200
    carmen.post(f"{ANA}/reactivate")
    assert is_in(visit("ana"))
    assert logged(school, "deactivated") == logged(school, "reactivated") == [(3, 1)]


@pytest.mark.parametrize("role", ["supervisor", "pit-boss", "admin"])
def test_a_supervisor_has_no_hold_on_the_account_of_a_trainee_who_is_staff(visit, school, role):
    promote(visit("ines"), 1, "ana", "trainee", role)
    carmen, before = visit("carmen"), rows(school, "SELECT * FROM people")
    for path in ("", "/slip", "/cancel-slips", "/deactivate", "/export", "/erase"):
        response = carmen.post(ANA + path, name="Eve", version=2, typed="ana")
        assert response.status_code == 400
        assert "an admin manages their account" in words(response)
    assert rows(school, "SELECT * FROM people") == before
    assert rows(school, "SELECT * FROM links WHERE printed_at IS NOT NULL") == []


def test_an_export_has_all_that_is_theirs_and_no_secret(visit, school, remarks):
    carmen, ana = visit("carmen"), visit("ana")
    asked = ana.items(ana.sit("cut"))
    visit("beto").sit("totals")
    sit_an_exam(visit, reveal="after-each")
    carmen.post(f"{ANA}/slip")
    with school.db.writing() as db:
        for answer_id, text in ((1, "=Good, Ana"), (len(asked) + 1, "Good, Beto")):
            db.execute(remarks.insert(), {"answer_id": answer_id, "writer_id": 3, "text": text})
    files = exported(carmen)
    everything = "".join(files.values())
    assert [(len(table(files, "marks")),)] == rows(
        school, "SELECT count(*) FROM marks WHERE person_id = 1"
    )
    assert asked[0].question.prompt.en in table(files, "items")[0]["question"]
    assert "Who deals?" in table(files, "attempts")[0]["paper"]
    assert "Quiroga does" in files["exam_answers.csv"]
    assert table(files, "question_reports")[0]["text"] == "Unclear. Anastasia Quiroga"
    assert [row["text"] for row in table(files, "remarks")] == ["'=Good, Ana"]
    assert table(files, "memberships")[0]["group"] == "Mornings"
    assert "marks.csv" in files["read-me.txt"]
    secrets = "SELECT password_hash FROM people UNION SELECT token_hash FROM links"
    for (secret,) in rows(school, f"{secrets} UNION SELECT token_hash FROM sign_ins"):
        assert secret not in everything
    assert "Beto" not in everything
    by_carmen = exported(visit("ines"), "/people/3")
    assert table(by_carmen, "remarks.writer_id") == [{"id": "1"}, {"id": "2"}]


def test_an_export_does_not_release_an_exams_answers(visit):
    sitter = sit_an_exam(visit, reveal="never")
    with sitter.school.db.writing() as db:
        place = {"sitting_id": sitter.attempt.questions_id, "number": 1, "once": "1"}
        by = {"person_id": 1, "author_id": 3, "at": sitter.school.now()}
        db.execute(comments.insert(), {**place, **by, "text": "It was 17."})
    files = exported(visit("carmen"))
    assert "marks.csv" not in files
    assert table(files, "comments")[0]["text"] == ""
    assert "Who deals?" not in "".join(files.values())
    assert {row["question"] for row in table(files, "items")} == {""}
    assert (
        table(files, "grades")[0]["detail"] == table(files, "sittings")[0]["answered_right"] == ""
    )
    assert "Quiroga does" in files["exam_answers.csv"]


def test_an_erased_name_is_nowhere_in_the_files_and_the_figures_stay(
    visit, school, tmp_path, remarks
):
    carmen, ana = visit("carmen"), visit("ana")
    ana.sit("cut")
    sitter = sit_an_exam(visit)
    carmen.post(ANA, **IDENTITY, version=1)
    carmen.post(f"{ANA}/slip")
    with school.db.writing() as db:
        db.execute(remarks.insert(), {"answer_id": 1, "text": "Quiroga", "extras": ["Quiroga"]})

    def figures():
        with school.db.reading() as db:
            regraded = marking.graded(school, db, sitter.attempt, Corrections())
        return regraded, [
            rows(school, f"SELECT * FROM {t} ORDER BY id") for t in ("marks", "grades", "attempts")
        ]

    def on_disk():
        stored = stored_bytes(school, tmp_path).lower()
        return [word for word in (b"anastasia", b"quiroga", b"zx-90417") if word in stored]

    before, history = figures(), rows(school, "SELECT * FROM history")
    assert "Nothing was erased" in words(carmen.post(f"{ANA}/erase", typed="ana"))
    assert len(on_disk()) == 3
    assert [carmen.post(f"{ANA}/erase", typed="AQuiroga ").status_code for _ in "12"] == [303, 303]
    assert on_disk() == []
    assert figures() == before
    assert rows(school, "SELECT * FROM history")[: len(history)] == history
    assert logged(school, "erased") == [(3, 1)]
    assert rows(school, "SELECT name, password_hash FROM people WHERE id = 1") == [("#1", None)]
    assert rows(school, "SELECT * FROM links") == []
    assert not is_in(ana)
    for path in (ANA, "/trainees/1", "/floor/groups/1", f"{sitter.url}/result"):
        assert "#1" in carmen.read(path)


def test_an_erasure_is_not_undone_and_touches_nobody_else(visit, school):
    sit_an_exam(visit)
    carmen, ines = visit("carmen"), visit("ines")
    ines.post("/people/2/erase", typed="beto")
    assert "Quiroga does" in str(rows(school, "SELECT given FROM exam_answers"))
    assert rows(school, "SELECT text FROM question_reports") == [("Unclear. Anastasia Quiroga",)]
    form = {"name": "Beto", "username": "beto", "roles": "trainee", "active": "y", "version": 2}
    assert ines.post("/people/2", **form).status_code == 400
    for path in ("", "/reactivate", "/slip"):
        assert carmen.post(f"/trainees/2/account{path}", **form).status_code == 400
    assert rows(school, "SELECT name, active FROM people WHERE id = 2") == [("#2", 0)]
    assert "Only another admin" in words(ines.post("/people/5/erase", typed="ines"))

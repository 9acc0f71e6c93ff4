import re
from datetime import date
from io import BytesIO
from urllib.parse import parse_qsl, urlsplit

import pytest
from openpyxl import load_workbook
from sqlalchemy import event

from tests.exams.desk import Sitter, add_situation, publish
from tests.review.reading import export_of, exported, listed, page
from trainer.school import people
from trainer.school.exams import regrading
from trainer.school.review.heat import level
from trainer.store import groups
from trainer.store import people as people_store
from trainer.store.people import Role
from trainer.store.scores import Tally

PAGES = [f"/floor/review{each}" for each in ("", "/trends", "/mistakes", "/attempts", "/answers")]


@pytest.fixture
def carmen(visit):
    visit("ana").sit("signals", right=lambda item: item.number > 3)
    return visit("carmen")


@pytest.mark.parametrize(
    ("answers", "right", "skill", "wanted"),
    [
        (9, 9, "cut", "thin"),
        (10, 9, "cut", "met"),
        (10, 9, "payouts", "near"),
        (100, 75, "cut", "near"),
        (100, 74, "cut", "low"),
    ],
)
def test_a_cells_level(answers, right, skill, wanted):
    assert level(Tally(answers, right), skill) == wanted


@pytest.mark.parametrize("path", [*PAGES, "/trainees/1"])
def test_the_filters_carry_through_every_link(carmen, path):
    shown = page(carmen, f"{path}?group=1&house=progressive&from=2030-01-01&to=2030-01-09")
    shown.select_one(".filters").decompose()
    shown.select_one("main > .tabs").decompose()
    links = [a["href"] for a in shown.select("main a") if "/record" not in a["href"]]
    assert len(links) > 2
    for link in links:
        kept = dict(parse_qsl(urlsplit(link).query))
        assert (kept["group"], kept["house"]) == ("1", "progressive")
        assert "2030-01-01" <= kept["from"] <= kept["to"] <= "2030-01-09"


def test_a_replay_leads_back_to_its_list_even_after_a_comment(carmen):
    wrong = "/floor/review/answers?group=1&page=1&only=wrong"
    replay = page(carmen, page(carmen, wrong).select_one(".answers a")["href"])
    sent = carmen.post(replay.select_one(".writing")["action"].partition("#")[0], text="Hm", once=1)
    back = page(carmen, sent.location).select_one(".leave")["href"]
    assert listed(carmen, back) == listed(carmen, wrong) == [(1, 3), (1, 2), (1, 1)]


@pytest.mark.parametrize("path", [*PAGES, "/trainees/1", "/sittings/1/record"])
def test_every_report_is_the_same_as_a_workbook_and_a_name_stays_text(carmen, school, path):
    with school.db.writing() as db:
        people_store.change(db, 1, name="=1+1")
    lines = export_of(carmen, page(carmen, path))
    sheet = load_workbook(BytesIO(carmen.get(f"{path}?format=xlsx").data)).active
    assert [cell.value for cell in sheet[1]] == list(lines[0])
    assert sheet.max_row == len(lines) + 1
    if "Trainee" in lines[0]:
        assert (lines[0]["Trainee"], sheet["A2"].value, sheet["A2"].data_type) == (
            "'=1+1",
            "=1+1",
            "s",
        )


def test_an_export_is_in_the_readers_language(carmen):
    carmen.post("/language", language="es")
    response = carmen.get("/floor/review?format=csv")
    assert "Destrezas_Practica_2030-01-07.csv" in response.headers["Content-Disposition"]
    assert "Ana;ana;Las señas;10;7;70;0,00" in response.text


@pytest.mark.parametrize("path", PAGES)
def test_another_groups_supervisor_finds_nobody(carmen, visit, path):
    dora = visit("dora")
    assert not re.search(r"\bAna\b|signals|of 10", dora.read(path))
    assert exported(dora, f"{path}?format=csv") == []


def test_a_trainees_list_holds_only_their_own_answers(carmen, visit):
    assert len(listed(visit("ana"), "/progress/answers")) == 10
    assert listed(visit("beto"), "/progress/answers?trainee=1&group=1") == []


def test_many_trainees_take_pages_and_no_more_queries(carmen, school):
    def statements():
        run = []

        def note(*said):
            run.append(said)

        with school.db.reading() as db:
            event.listen(db.engine, "before_cursor_execute", note)
            for path in PAGES:
                carmen.read(path)
            event.remove(db.engine, "before_cursor_execute", note)
        return len(run)

    few = statements()
    added = [people.add(school, f"zoe{n}", f"Zoe {n:02}", {Role.TRAINEE})[0] for n in range(30)]
    with school.db.writing() as db:
        groups.join(db, 1, Role.TRAINEE, [each.id for each in added])
    assert statements() == few
    second = page(carmen, page(carmen, "/floor/review").select_one("[rel=next]")["href"])
    assert [a.text for a in second.select("tbody th a")] == [f"Zoe {n}" for n in range(23, 30)]
    assert second.select_one(".everyone .overall small").text == "10"
    assert len(export_of(carmen, second)) == 32
    assert "Page 2 of 2" in carmen.read("/floor/review?page=99")


@pytest.mark.parametrize(
    ("query", "index"),
    [
        ("?group=1", "ix_marks_by_skill"),
        ("/trends", "ix_marks_by_day"),
        ("/answers", "ix_marks_by_day"),
        ("/mistakes?house=european", "ix_marks_wrong"),
        ("/trends?results=exam", "ix_marks_exam"),
    ],
)
@pytest.mark.sqlite_only
def test_the_reports_sum_an_index_made_for_them(carmen, school, query, index):
    """It would stop serving, unnoticed, if its condition and the query's drifted apart."""
    plans = []

    def explain(db, cursor, statement, values, *_):
        if "FROM marks" in statement:
            plan = cursor.connection.execute(f"EXPLAIN QUERY PLAN {statement}", values)
            plans.extend(
                step[3] for step in plan if " marks " in step[3] and "rowid" not in step[3]
            )

    with school.db.reading() as db:
        event.listen(db.engine, "before_cursor_execute", explain)
    carmen.read(f"/floor/review{query}")
    assert any(index in plan for plan in plans)
    assert all("COVERING INDEX" in plan and plan.startswith("SEARCH") for plan in plans)
    assert index != "ix_marks_by_day" or all(index in plan for plan in plans)


@pytest.mark.parametrize(
    ("days", "title", "first_ends"),
    [
        (20, "Day by day", date(2030, 1, 7)),
        (60, "Week by week", date(2030, 1, 13)),
        (400, "Month by month", date(2030, 1, 31)),
        (1500, "Year by year", date(2030, 12, 31)),
    ],
)
def test_a_longer_history_has_longer_periods(carmen, visit, clock, days, title, first_ends):
    clock.advance(days=days)
    visit("ana").sit("signals")
    carmen = visit("carmen")
    shown = page(carmen, "/floor/review/trends?from=2000-01-01&to=2099-12-31")
    lines = export_of(carmen, shown)
    assert (shown.h2.text, lines[0]["Last day"]) == (title, str(first_ends))
    assert [len(listed(carmen, a["href"])) for a in shown.select(".periods a")] == [10, 10]
    assert sum(int(line["Answers"]) for line in lines) == 20


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("from=31/01/2030", 400),
        ("to=9999-12-31", 400),
        ("group=x", 404),
        ("group=" + "9" * 30, 404),
        ("house=nowhere", 404),
        ("skill=juggling", 404),
        ("only=best", 404),
        ("page=0", 404),
        ("format=pdf", 404),
        ("clause=no.such-clause", 200),
        ("group=&house=&from=&to=", 200),
    ],
)
def test_a_bad_filter_is_refused(carmen, query, status):
    assert carmen.get(f"/floor/review/answers?{query}").status_code == status


def test_dates_the_wrong_way_round_mean_the_same(carmen):
    assert len(listed(carmen, "/floor/review/answers?from=2030-01-09&to=2030-01-01")) == 10


def test_a_regraded_answer_says_so_and_a_pit_boss_can_build_on_it(visit, school):
    raul = visit("raul")
    publish(raul, [add_situation(school), "drill:totals"])
    sitter = Sitter(visit("ana"))
    paying = next(item for item in sitter.items if item.question.accepted[0].verb == "pay")
    sitter.tap_all(wrong=[paying.number])
    sitter.hand_in()
    assert sitter.items[paying.number - 1].answer.cost < 0
    replay = f"/sittings/{sitter.attempt.questions_id}/record/{paying.number}"
    assert "regraded" not in raul.read(replay)
    choice = regrading.Choice(False, False, [sitter.paper[paying.number - 1].source])
    digest = regrading.dry_run(school, 1, 1, choice).digest
    assert regrading.regrade(school, people.find(school, 4), 1, 1, choice, digest, "Unfair") == 1
    assert "This attempt was regraded" in visit("carmen").read(replay)
    assert "Make a situation of it" not in visit("carmen").read(replay)
    link = page(raul, replay).find("a", string="Make a situation of it")
    assert raul.get(link["href"]).status_code == 200

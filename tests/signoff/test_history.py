import ast
import re
from datetime import UTC, datetime
from typing import get_args

import pytest
from sqlalchemy.exc import IntegrityError

from tests.messages import ROOT
from tests.signoff.floor import ANA, BETO, CARMEN, DORA, INES, exported, hold_test, sign
from tests.web.house_forms import copy, save, soup
from tests.web.visitors import rows
from trainer.school import accounts, people
from trainer.school.exams.oversight import Act
from trainer.school.rules import casino
from trainer.store import history
from trainer.web.signoff.event_names import TOPICS


def log(school, kind, subject=None, at=None, **details):
    with school.db.writing() as db:
        history.record(db, at or school.now(), INES, kind, subject, **details)


def kinds_in_the_source():
    """What is passed to `history.record`, or given to a `kind` that is."""
    for path in (ROOT / "trainer/school").rglob("*.py"):
        for function in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if not isinstance(function, ast.FunctionDef):
                continue
            source = ast.unparse(function)
            yield from re.findall(r"history\.record\([^,]+, [^,]+, [^,]+, '([\w-]+)'", source)
            if re.search(r"history\.record\([^,]+, [^,]+, [^,]+, kind", source):
                for line in re.findall(r"(?:kind = (?!f')|for kind, ).*", source):
                    yield from re.findall(r"'([\w-]+)'", line)
    yield from (f"exam-{act}" for act in get_args(Act))


def test_every_kind_that_is_recorded_has_words():
    assert set(kinds_in_the_source()) == {kind for _, kinds in TOPICS.values() for kind in kinds}


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE history SET kind = 'other'",
        "DELETE FROM history",
        pytest.param(
            "REPLACE INTO history SELECT id, at, actor_id, 'x', subject_id, details FROM history",
            marks=pytest.mark.sqlite_only,
        ),
    ],
)
def test_the_database_refuses_to_edit_it(school, sql):
    log(school, "deactivated", ANA)
    before = rows(school, "SELECT * FROM history")
    with pytest.raises(IntegrityError, match="never edited"), school.db.writing() as db:
        db.exec_driver_sql(sql)
    assert rows(school, "SELECT * FROM history") == before


def test_a_supervisor_sees_their_trainees_and_the_rules_and_the_admin_everything(
    school, visit, raul
):
    copy(raul)
    save(raul)
    log(school, "deactivated", ANA)
    log(school, "roles", DORA, before=["supervisor"], after=["admin", "supervisor"])

    def seen(name, path):
        return [(e["What happened"], e["Details"]) for e in exported(visit(name), path)]

    rules, left = ("House rules published", "Ours · version 1"), ("Account deactivated", "")
    assert seen("dora", "/floor/history") == [rules]
    assert seen("dora", "/floor/history?topic=people") == []
    assert seen("carmen", "/floor/history") == [left, rules]
    roles = "Roles changed", "from Supervisor to Admin, Supervisor"
    assert seen("ines", "/people/history")[:3] == [roles, left, rules]
    assert seen("ines", "/people/history?person=4") == [rules]


def test_an_erasure_removes_the_identity_and_leaves_the_entries(school, carmen, visit):
    hold_test(carmen, note="Ana is quick")
    url = sign(carmen, reason="Ana dealt abroad")
    carmen.post(url, reason="Ana left")
    log(school, "late-accepted", ANA, reason="Ana's phone died")
    before, ines = rows(school, "SELECT * FROM history"), people.find(school, INES)
    accounts.erase(school, ines, ANA, "ana")
    assert rows(school, "SELECT * FROM history")[: len(before)] == before
    for path in (url, "/floor/history", "/trainees/1/sign-off/record", "/table-tests/1"):
        assert "Ana" not in carmen.read(path)
        assert "Erased person no. 1" in carmen.read(path)
    assert "Signed off with an override" in carmen.read(url)
    accounts.erase(school, ines, CARMEN, "carmen")
    signed = exported(visit("ines"), "/people/history?topic=overrides")
    assert [each["Done by"] for each in signed] == ["Erased person no. 3"]


def test_an_unknown_kind_is_shown_plainly(school, carmen):
    log(school, "from-the-future", ANA, day="soon", exam=[1], certification={})
    assert "from-the-future : Ana day: soon · exam: [1]" in carmen.read("/floor/history")


def test_pages_and_exports_hold_each_entry_once_under_the_filter(school, carmen):
    for n in range(120):
        log(school, "late-accepted", (ANA, ANA, BETO)[n % 3], reason=f"r{n}")
    path, seen = "/floor/history?person=1", []
    while path:
        page = soup(carmen.get(path))
        seen += re.findall(r"r\d+", page.select_one(".events").text)
        last, path = path, (page.select_one("[rel=next]") or {}).get("href")
        log(school, "deactivated", ANA)
    assert seen == [f"r{n}" for n in reversed(range(120)) if n % 3 < 2]
    assert len(exported(carmen, f"{last}&topic=exams")) == 80


def test_the_dates_of_a_filter_are_the_casinos(school, carmen):
    casino.choose(school, "progressive", "America/Montevideo", (), school.casino.revision)
    for day, hour in ((3, 2), (3, 3), (4, 2), (4, 3)):
        at = datetime(2030, 1, day, hour, 30, tzinfo=UTC)
        log(school, "late-accepted", ANA, at, reason=f"day {day} hour {hour}")
    found = exported(carmen, "/floor/history?from=2030-01-03&to=2030-01-03")
    assert [each["Details"] for each in found] == ["day 4 hour 2", "day 3 hour 3"]


@pytest.mark.parametrize("query", ["topic=x", "to=9999-12-31", "from=x", "before=" + "9" * 30])
def test_a_filter_that_makes_no_sense_is_refused(carmen, query):
    assert carmen.get(f"/floor/history?{query}").status_code in (400, 404)


def test_the_admin_finds_it_among_their_tabs(visit):
    for path in ("/people", "/people/history"):
        assert soup(visit("ines").get(path)).select_one("nav a[href='/people/history']")

from datetime import date
from io import BytesIO
from random import Random

import pytest
from openpyxl import load_workbook

from tests.audit.tables import Casino
from tests.audits.logs import a_round, decide, exported, log, texts, totals, upload
from tests.web.visitors import rows
from trainer.audit.mistakes import KINDS, plant
from trainer.audit.rows import rows_of
from trainer.school import audits, people


@pytest.fixture
def carmen(visit):
    visitor = visit("carmen")
    upload(visitor, day="2030-01-05")
    return visitor


def test_the_figures_keep_overpaid_and_underpaid_apart(carmen):
    assert totals(carmen, "/floor/audits/1") == {
        "Rounds": "6",
        "Findings": "4",
        "Per 100 rounds": "66.7",
        "Overpaid": "35",
        "Underpaid": "2.50",
        "Rounds an hour": "50",
    }
    assert texts(carmen, "/floor/audits/1", "#dealers tbody tr") == [
        "Ana 4 3 75.0 15 2.50 60",
        "Beto 2 1 50.0 20 \N{EN DASH} 30",
    ]
    assert texts(carmen, "/floor/audits", "#clauses tbody td") == ["4", "35", "2.50"]
    assert texts(carmen, "/floor/audits", "#seats li") == ["Seat 1 · Ana In 2 rounds 15"]


def test_a_dismissed_finding_leaves_the_figures(carmen):
    decide(carmen, [1], "dismissed")
    assert texts(carmen, "/floor/audits", "#dealers tbody tr")[0] == "Ana 4 2 50.0 10 2.50 60"
    assert texts(carmen, "/floor/audits", "#seats") == []
    assert len(texts(carmen, "/floor/audits", ".findings li")) == 3
    assert len(texts(carmen, "/floor/audits?show=dismissed", ".findings li")) == 1


def test_audits_add_up_by_the_day_they_were_dealt(carmen):
    upload(carmen, log(a_round(1, "BETO", paid=21)), day="2030-01-06")
    assert totals(carmen)["Overpaid"] == "36"
    assert totals(carmen, "/floor/audits?from=2030-01-06")["Overpaid"] == "1"
    assert totals(carmen, "/floor/audits?to=2030-01-05")["Overpaid"] == "35"
    assert "Rounds an hour" not in totals(carmen, "/floor/audits/2")
    assert "In 2 rounds · in 2 audits 21" in texts(carmen, "/trainees/2/findings", "#seats li")[0]
    assert "No audits under these filters" in carmen.read("/floor/audits?from=2030-01-07")


def test_pace_passes_over_midnight_and_leaves_out_breaks(visit):
    carmen, times = visit("carmen"), ("23:59:00", "23:59:40", "00:00:20", "01:00:00", "01:00:40")
    upload(carmen, log(*(a_round(n, time=time) for n, time in enumerate(times, 1))))
    assert totals(carmen)["Rounds an hour"] == "90"


def test_interleaved_tables_keep_their_own_rows_and_seats(visit):
    carmen = visit("carmen")
    one, other = a_round(1, paid=25, table="A"), a_round(1, paid=30, table="B", note="Tired")
    upload(carmen, log(*zip(one, other, strict=True)))
    assert texts(carmen, "/floor/audits", "#seats") == []
    lines = texts(carmen, "/floor/audits/findings/2", "#rows tbody th")
    assert lines == [str(line) for line in range(3, 16, 2)]
    assert "Tired" in texts(carmen, "/floor/audits/findings/2", ".at-fault")[0]


def test_advice_and_missing_rows_are_kept_apart(visit, school):
    carmen = visit("carmen")
    burning = ["1,shoe,,,,ana,,,", *a_round(1)]  # how many cards are burned is an assumption
    upload(carmen, log(burning, a_round(2)[:2] + a_round(2)[-1:]))
    assert rows(school, "SELECT kind FROM findings") == [("advice",), ("gap",)]
    assert totals(carmen)["Findings"] == "0"
    assert "1 round has rows missing" in carmen.read("/floor/audits/1")
    for each, shown in ((1, "advice"), (2, "gaps")):
        assert len(texts(carmen, f"/floor/audits/1?show={shown}", ".findings li")) == 1
        assert texts(carmen, f"/floor/audits/findings/{each}", "#reason") == []
        assert decide(carmen, [each]).status_code == 400


def test_it_exports_what_it_shows(carmen):
    decide(carmen, [3], reason="=1+1")
    dealers = exported(carmen, "/floor/audits?format=csv&report=dealers")
    assert list(dealers[0].values()) == ["Ana", "4", "3", "1", "15.00", "2.50", "75.0", "60"]
    assert exported(carmen, "/floor/audits/1?format=csv&report=clauses")[0]["Overpaid"] == "35.00"
    assert exported(carmen, "/floor/audits/1?format=csv&report=seats")[0]["Overpaid"] == "15.00"
    sheet = load_workbook(BytesIO(carmen.get("/floor/audits?show=confirmed&format=xlsx").data))
    header, row = sheet.active.values
    cells = dict(zip(header, row, strict=True))
    assert cells["Day dealt"].date() == date(2030, 1, 5)
    wanted = {"Underpaid": 2.5, "Reason": "=1+1", "Decided by": "Carmen", "Line": 29, "Seat": 2}
    assert {name: cells[name] for name in wanted} == wanted


def test_a_long_list_has_pages_and_prints_whole(visit):
    carmen = visit("carmen")
    shoes = ([f"{n},shoe,,,,,,,", *a_round(n, paid=21)] for n in range(1, 61))
    upload(carmen, log(*shoes))
    for query, count in (("", 50), ("page=2", 10), ("whole=1", 60)):
        assert len(texts(carmen, f"/floor/audits/1?{query}", ".findings li")) == count


def test_a_round_is_stepped_through_row_by_row(carmen):
    def cards(row):
        return len(texts(carmen, f"/floor/audits/findings/1?row={row}", ".bank .card"))

    assert [cards(row) for row in range(1, 8)] == [0, 0, 1, 1, 1, 2, 2]
    assert carmen.get("/floor/audits/findings/1?row=8").status_code == 404


@pytest.mark.parametrize("house", ["progressive", "american"])
def test_every_kind_of_mistake_replays(visit, school, house):
    book, rng, carmen = school.book(house), Random(1), visit("carmen")
    filer = next(each for each in people.everyone(school) if each.username == "carmen")
    for kind in KINDS:
        firsts = (plant(book, *Casino(book, rng).a_round(), kind, rng) for _ in range(8))
        if planted := next(filter(None, firsts), None):
            recorded = list(rows_of(planted.events))
            audits.file_rows(school, filer, school.version_ids[house], recorded, 1, kind, kind)
    found = rows(school, "SELECT id FROM findings")
    assert len(found) > 15
    for (each,) in found:
        path = f"/floor/audits/findings/{each}"
        last = len(texts(carmen, path, "#rows tbody tr"))
        for row in ("", 1, last // 2, last):
            assert "None" not in texts(carmen, f"{path}?row={row}", ".felt")[0]

import csv
import json
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from io import BytesIO, StringIO
from pathlib import Path

import pytest
from openpyxl import Workbook

from tests.audits.logs import (
    HEADER,
    SAMPLES,
    TWO_DEALERS,
    a_round,
    decide,
    exported,
    log,
    texts,
    totals,
    upload,
)
from tests.web.test_practice_table import Dealer
from tests.web.test_table_log import deal_rounds
from tests.web.visitors import rows, words
from trainer.audit.rows import PRACTICE_TABLE
from trainer.files.audited import apart, summing
from trainer.files.faults import BadFileError
from trainer.files.logs import read_log, write_log
from trainer.files.rulebooks import shipped
from trainer.files.tables import TableLimits
from trainer.school import NotFoundError, RefusedError, audits, people
from trainer.school.audits import uploading
from trainer.words.language import language


def read(content):
    return list(read_log(Path("log"), BytesIO(content)))


def summary(content, house="european"):
    return summing.summarise(Path("log"), read(content), shipped(house))


@pytest.mark.parametrize("house", ["progressive", "european", "double-eleven"])
def test_an_upload_finds_each_planted_mistake_and_replays_it(visit, school, house):
    carmen, sample = visit("carmen"), SAMPLES / f"{house}--mistakes.csv"
    assert upload(carmen, sample.read_bytes(), house=house).location == "/floor/audits/1"
    planted = json.loads(sample.with_suffix(".json").read_text())
    found = exported(carmen, "/floor/audits/1?format=csv")
    found += exported(carmen, "/floor/audits/1?format=csv&show=advice")
    assert sorted(row["Round"] for row in found) == sorted(planted)
    for row in found:
        if cost := planted[row["Round"]]["cost"]:
            assert Decimal(row["Overpaid"] or 0) - Decimal(row["Underpaid"] or 0) == Decimal(cost)
    for (each,) in rows(school, "SELECT id FROM findings"):
        shown = texts(carmen, f"/floor/audits/findings/{each}", ".felt, .at-fault")
        assert len(shown) == 2


def as_a_workbook(content):
    book, target = Workbook(), BytesIO()
    book.active.append(["Table 3"])
    for row in csv.reader(StringIO(content.decode())):
        book.active.append([float(c) if c.replace(".", "").isdigit() else c for c in row])
    book.save(target)
    return target.getvalue()


def in_spanish(content):
    write_log(target := BytesIO(), "csv", language("es"), read(content))
    return target.getvalue()


def with_tabs_in_capitals(content):
    return b"\n\n" + content.replace(b",", b"\t").upper()


@pytest.mark.parametrize("saved_again", [bytes, as_a_workbook, in_spanish, with_tabs_in_capitals])
def test_the_same_log_does_not_count_twice(visit, saved_again):
    carmen = visit("carmen")
    upload(carmen)
    assert upload(carmen, saved_again(TWO_DEALERS), house="american").location == "/floor/audits/1"
    assert "not counted again" in carmen.read("/floor/audits/1")
    assert totals(carmen)["Rounds"] == "6"


def test_a_log_that_differs_by_one_payment_is_another():
    assert summary(log(a_round(1))).digest != summary(log(a_round(1, paid=21))).digest


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TWO_DEALERS + b"\n7,deal,1,Zz,,,,,", 'log.csv: line 44: "Zz" is not a card'),
        (HEADER.encode(), "The log has no rounds"),
        (HEADER.encode() + b"\n1,shoe", "The log has no rounds"),
        (b"", "No heading"),
        (b"PK\x03\x04 cut short", "cannot be read as an XLSX"),
    ],
)
def test_an_unreadable_log_files_nothing_and_keeps_the_form(visit, school, content, cause):
    response = upload(visit("carmen"), content, title="Night shift", dealer="2")
    assert response.status_code == 400
    assert cause in words(response)
    assert 'value="Night shift"' in response.text
    assert '<option value="2" selected>' in response.text
    assert rows(school, "SELECT * FROM audits") == []


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"day": "2031-01-01"}, "has not come yet"),
        ({"day": "soon"}, "Give each date"),
        ({"title": "x" * 81}, "up to 80"),
        ({"dealer": "2"}, "names its own dealers"),
    ],
)
def test_a_bad_field_is_refused(visit, school, fields, cause):
    assert cause in words(upload(visit("carmen"), **fields))
    assert rows(school, "SELECT * FROM audits") == []


def test_the_limits_are_stated_and_kept(visit, monkeypatch):
    carmen = visit("carmen")
    assert "16 MB, 250,000 rows and 2,000 findings" in carmen.read("/floor/audits/upload")
    monkeypatch.setattr(apart, "UPLOAD_LIMITS", TableLimits(rows=10))
    assert "over 10 rows" in words(upload(carmen))
    monkeypatch.setattr(summing, "MOST_MISTAKES", 3)
    with pytest.raises(BadFileError, match="over"):
        summary(TWO_DEALERS)


def test_a_log_is_checked_outside_the_write_lock_and_only_two_at_a_time(visit, school, monkeypatch):
    replies, visitors = [], [visit("carmen") for _ in range(3)]

    def meanwhile(path, source, book):
        people.choose_house(school, people.everyone(school)[0], "european")
        with ThreadPoolExecutor() as another:
            replies.append(another.submit(upload, visitors.pop()).result())
        return summary(TWO_DEALERS)

    monkeypatch.setattr(uploading, "summarise_apart", meanwhile)
    assert upload(visitors.pop()).location == "/floor/audits/1"
    assert "Two other logs" in words(replies[0])
    assert rows(school, "SELECT count(*) FROM audits") == [(1,)]


@pytest.mark.parametrize("code", ["es", "en"])
def test_a_template_can_be_filled_in(visit, code):
    carmen = visit("carmen")
    blank = carmen.get(f"/floor/audits/template-{code}.csv").data
    assert blank.decode("utf-8-sig").startswith({"es": "pase;acción", "en": "round,action"}[code])
    separator = {"es": b";", "en": b","}[code]
    assert read(blank + b"1,bet,3,,,,,25".replace(b",", separator))[0].amount == 25
    with pytest.raises(BadFileError, match="no rounds"):
        read(carmen.get(f"/floor/audits/template-{code}.xlsx").data)


def test_an_audit_can_be_removed_until_it_is_on_a_record(visit):
    carmen = visit("carmen")
    upload(carmen, house="american")
    assert carmen.post("/floor/audits/1/remove").status_code == 303
    assert upload(carmen).location == "/floor/audits/2"
    first = rows(carmen.school, "SELECT min(id) FROM findings")[0]
    decide(carmen, first)
    decide(carmen, first, "dismissed")
    assert "so it stays" in words(carmen.post("/floor/audits/2/remove"))


def test_what_an_observer_recorded_is_filed_once(visit, school):
    carmen = next(each for each in people.everyone(school) if each.username == "carmen")
    given = school, carmen, school.version_ids["european"]
    recorded, faults = log(a_round(1, "", paid=25)), [(3, "deal.order", "Bank first.")]
    assert [audits.file_rows(*given, read(recorded), 1, "", "a") for _ in "12"] == [1, 1]
    assert [audits.file_tally(*given, 19, faults, 1, "", "b") for _ in "12"] == [2, 2]
    visitor = visit("carmen")
    assert upload(visitor, recorded).location == "/floor/audits/1"
    assert totals(visitor, "/trainees/1/findings")["Per 100 rounds"] == "10.0"
    decide(visitor, [2])
    assert "Bank first." in visit("ana").read("/progress/findings/2")
    with pytest.raises(RefusedError):
        audits.file_rows(*given, [], 1, "", "c")
    with pytest.raises(RefusedError):
        audits.file_tally(*given, 0, [], 1, "", "c")
    with pytest.raises(NotFoundError):
        audits.file_tally(*given, 5, [], 4, "", "c")


def test_logs_that_share_rounds_say_so_until_one_is_removed(visit):
    carmen, dora = visit("carmen"), visit("dora")
    upload(carmen, log(*map(a_round, (1, 2, 3))), title="Early")
    upload(carmen, log(*(a_round(n, "") for n in (2, 3, 4))), title="Late")
    for audit, other in (1, "Late"), (2, "Early"):
        [warning] = texts(carmen, f"/floor/audits/{audit}", ".overlap")
        assert warning.startswith("2 of these rounds")
        assert warning.endswith(other)
    upload(dora, log(*map(a_round, (1, 2))).replace(b"ana", b"zoe"))
    [warning] = texts(dora, "/floor/audits/3", ".overlap")
    assert warning.endswith("Another supervisor filed it.")
    carmen.post("/floor/audits/1/remove")
    assert texts(carmen, "/floor/audits/2", ".overlap") == []


def test_rounds_after_an_unnamed_relief_are_not_the_chosen_dealers(visit):
    carmen = visit("carmen")
    upload(carmen, log(a_round(1, ""), ["2,change-dealer"], a_round(2, "", paid=25)), dealer="1")
    hers = totals(carmen, "/trainees/1/findings")
    assert (hers["Rounds"], hers["Findings"]) == ("1", "0")
    assert "Dealer who took over at line 9" in carmen.read("/floor/audits/1")


def test_a_log_of_the_practice_table_is_checked_but_joins_no_record(carmen, school):
    upload(carmen, log(a_round(1)))
    upload(carmen, log(a_round(2, paid=25, table=PRACTICE_TABLE.upper())), dealer="1")
    assert totals(carmen, "/floor/audits/2")["Findings"] == "1"
    assert "comes from the practice table" in carmen.get("/floor/audits/2").text
    assert texts(carmen, "/floor/audits", "#audits .badge") == ["practice only"]
    for path in ("/floor/audits", "/trainees/1/findings"):
        assert (totals(carmen, path)["Rounds"], totals(carmen, path)["Findings"]) == ("1", "0")
    assert decide(carmen, [1]).status_code == 400
    carmen.post("/floor/audits/2/dealers/2", version="1", person="1")
    assert rows(school, "SELECT person_id FROM audit_shares ORDER BY id") == [(1,), (None,)]


def test_what_the_practice_table_exports_is_known_for_practice(carmen, visit, school):
    deal_rounds(ana := Dealer(visit("ana"), automatic=["shoe", "bets", "deal"], players=1), 1)
    upload(carmen, carmen.get(f"/table/{ana.id}/log").data, house="progressive")
    assert rows(school, "SELECT source, person_id FROM audits") == [("practice", None)]

import csv
import subprocess
from datetime import UTC, datetime
from decimal import Decimal
from io import BytesIO, StringIO
from zoneinfo import ZoneInfo

import pytest
from flask import g, has_request_context, render_template_string
from openpyxl import load_workbook
from werkzeug.exceptions import NotFound

from trainer.files.tables.apart import write_workbook
from trainer.school import RefusedError
from trainer.web import exports

MOMENT = datetime(2030, 1, 7, 1, 30, tzinfo=UTC)
HEADER = ["Name", "Cost", "When"]


def exported(app, kind, rows, language="en"):
    with app.test_request_context(f"/?format={kind}", headers={"Accept-Language": language}):
        g.zone = ZoneInfo("America/Montevideo")
        response = exports.report("Señas / día", HEADER, rows)
        assert response.headers["Content-Disposition"].endswith(f"Senas_dia_2030-01-07.{kind}")
        with response:
            return b"".join(response.response)


def test_a_long_csv_has_one_header_and_suits_the_readers_excel(app):
    rows = (["=Ñu", Decimal("37.50"), MOMENT] for _ in range(1200))
    lines = exported(app, "csv", rows, "es").decode().splitlines()
    assert lines == ["\ufeffName;Cost;When", *["'=Ñu;37,50;2030-01-06 22:30:00"] * 1200]


@pytest.mark.parametrize("language", ["es", "en"])
@pytest.mark.parametrize("separator", ";,")
def test_typed_text_is_no_formula_whichever_excel_opens_the_csv(app, language, separator):
    typed = ["Paz,=1+1", "Paz;=1+1", 'Paz,"=1+1', "Paz; @SUM(1)", "Paz\n=1+1"]
    text = exported(app, "csv", [["a", each, "b"] for each in typed], language).decode()
    cells = [cell for row in csv.reader(StringIO(text), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.lstrip().startswith(("=", "@"))]


def test_a_group_named_after_a_month_is_not_made_a_date(app):
    names = ["Marzo 2030", "MAY 2030", "ene-30", "3 marzo", "March 3, 2030", "Marcos 2", "Abril"]
    lines = csv.reader(StringIO(exported(app, "csv", [[each] for each in names]).decode()))
    assert [cell for [cell] in list(lines)[1:]] == [*("'" + n for n in names[:5]), *names[5:]]


def test_a_download_that_is_left_unfinished_leaves_no_request_open(visit):
    visit("ana").sit("signals")
    response = visit("carmen").get("/floor/review/answers?format=csv")
    assert not has_request_context()
    assert "Ana" in response.text


def test_a_workbook_keeps_text_as_text_and_numbers_as_numbers(app):
    rows = (["=1+1", Decimal("37.50"), MOMENT] for _ in range(1200))
    sheet = load_workbook(BytesIO(exported(app, "xlsx", rows))).active
    assert sheet.max_row == 1201
    assert [cell.data_type for cell in sheet[1201]] == ["s", "n", "d"]
    assert [str(cell.value) for cell in sheet[1201]] == ["=1+1", "37.5", "2030-01-06 22:30:00"]


def test_a_csv_is_sent_while_its_rows_are_still_being_read(app):
    rows = iter([["a", 1, None]] * 5000)
    with app.test_request_context("/?format=csv"), exports.report("R", HEADER, rows) as response:
        next(iter(response.response))
        assert len(list(rows)) > 4000


def test_more_rows_than_a_sheet_holds_are_refused(app, monkeypatch):
    monkeypatch.setattr(exports, "SHEET_ROWS", 600)
    with pytest.raises(RefusedError):
        exported(app, "xlsx", [["a"]] * 601)
    assert exported(app, "csv", [["a"]] * 601).count(b"\n") == 602


def test_a_workbook_that_could_not_be_written_is_an_error(tmp_path):
    with (tmp_path / "x").open("wb") as target, pytest.raises(subprocess.CalledProcessError):
        write_workbook(target, "R", HEADER, [[[{"not": "a cell"}]]])


def test_an_unknown_format_is_not_found(app):
    with pytest.raises(NotFound):
        exported(app, "pdf", [])


def test_the_links_keep_the_filters_and_drop_the_page(app):
    source = '{% from "parts/exports.html" import export_links %}{{ export_links(report="x") }}'
    with app.test_request_context("/a?group=1&page=3"):
        assert 'href="/a?group=1&amp;report=x&amp;format=csv"' in render_template_string(source)

from datetime import UTC, date, datetime
from decimal import Decimal
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook, load_workbook

from tests.written import EN, ES
from trainer.files.faults import BadFileError
from trainer.files.tables import TableLimits, read_table, write_table
from trainer.files.tables.cells import amount_in, flag_in

COLUMNS = {"name": ("Name", "Nombre"), "number": ("Number", "Número")}
TYPED = ["=1+1", "+34 600", "-1", "@a", " =1", "'=1", "#N/A", "3:2", "007", "1e5", 'a;"b",\nñ']


def rows(content, **options):
    source = BytesIO(content.encode() if isinstance(content, str) else content)
    return list(read_table(Path("roll"), source, COLUMNS, COLUMNS, **options).rows)


def refusal(content, **options):
    with pytest.raises(BadFileError) as error:
        rows(content, **options)
    return error.value.explain(EN)


def saved(book):
    target = BytesIO()
    book.save(target)
    return target.getvalue()


def workbook(*sheets):
    book = Workbook()
    for number, lines in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for line in lines:
            sheet.append(line)
    return book


def written(kind, lang, lines, **options):
    target = BytesIO()
    write_table(target, kind, lang, ["Nombre", "Número"], lines, **options)
    return target.getvalue()


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ('name,number\n"Paz, Ana",7', 2),
        ("\ufeff NÚMERO ;Other; nombre*\r\n7;x; Paz, Ana \r\n", 2),
        ("Name\tNumero\rPaz, Ana\t7\r", 2),
        ("sep=|\nname|number\nPaz, Ana|7", 3),
        ('Name\nClass "B, 2030\n;\nname;number\n\n;\nPaz, Ana;7\n;\nname;number', 7),
        (saved(workbook([["Read me"]], [["Class B"], [], [None, "Número", "Name"], [],
                                        [None, 7.0, "Paz, Ana"]])), 5),
    ],
    ids=["commas", "semicolons", "tabs", "sep", "title", "xlsx"],
)  # fmt: skip
def test_a_table_however_it_was_saved(content, line):
    assert rows(content) == [(line, {"name": "Paz, Ana", "number": "7"})]


def test_a_row_has_the_line_that_it_starts_on():
    assert [row.line for row in rows('name,number\n"a\nb",1\nc')] == [2, 4]


def test_cells_as_a_workbook_stores_them():
    values = [0.1 + 0.2, 5.125, 1e15, True, date(2030, 1, 7), datetime(2030, 1, 7), 0.5, "5.000"]  # noqa: DTZ001
    book = workbook([["name", "number"], *(["a", value] for value in values)])
    book.active["B8"].number_format = "0%"
    read = rows(saved(book))
    assert [row.text("number") for row in read] == [
        *("0.3", "5.125", "1000000000000000", "TRUE"),
        *("2030-01-07", "2030-01-07 00:00:00", "50%", "5.000"),
    ]
    assert [amount_in(read[n].text("number")) for n in (0, 1, 7)] == [Decimal("0.3"), None, 5000]
    assert flag_in(read[3].text("number")) is True


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "names this column: Name / Nombre, Number / Número"),
        ("name,age\na,1", "names this column: Number"),
        ("name,number,Nombre", "same column"),
        ("name,number\na,37,5", "line 2: This row has more cells"),
        ('name,number\n"a,1\nb,2', "line 2: A quotation mark"),
        ("name,number\nIñigo,1".encode("cp1252"), "CSV UTF-8"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "save it as XLSX"),
        (saved(workbook([["name", "number"]]))[:900], "save it as XLSX"),
        (saved(workbook([["name", "number"]], [["name", "number"]])), "both have these columns"),
    ],
    ids=range(9),
)
def test_a_refusal_names_its_cause(content, cause):
    assert cause in refusal(content)


def test_limits():
    assert "over 2 rows" in refusal("name,number" + "\na,1" * 3, limits=TableLimits(rows=2))
    assert "over 4 MB" in refusal(b"a" * (5 << 20))
    swollen = BytesIO(saved(workbook([["name", "number"]])))
    with ZipFile(swollen, "a", ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings2.xml", b" " * (41 << 20))
    assert "Unzipped, the workbook is over 40 MB" in refusal(swollen.getvalue())


def test_rows_are_streamed():
    source = BytesIO(b"name,number" + b"\na,1" * 100_000)
    assert next(read_table(Path("roll"), source, COLUMNS).rows).line == 2
    assert source.tell() < 50_000


def test_a_csv_suits_the_excel_of_its_language():
    lines = [["=1+1", Decimal("-37.50")], [True, datetime(2030, 1, 7, 9, tzinfo=UTC)]]
    assert written("csv", ES, lines).decode() == (
        "\ufeffNombre;Número\r\n'=1+1;-37,50\r\nVERDADERO;2030-01-07 09:00:00\r\n"
    )
    assert "'=1+1,-37.50\r\nTRUE," in written("csv", EN, lines).decode()


def test_a_workbook_keeps_text_as_text_and_numbers_as_numbers():
    lines = [[text + "\x07", Decimal("37.50")] for text in TYPED]
    sheet = load_workbook(BytesIO(written("xlsx", EN, lines, title="A/B", for_typing=True))).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [(t, "s") for t in TYPED]
    assert (sheet.title, sheet["B2"].value) == ("A B", 37.5)
    assert sheet.column_dimensions["A"].number_format == "@"


@pytest.mark.parametrize("lang", [EN, ES], ids=["en", "es"])
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_what_is_written_reads_back(kind, lang):
    read = rows(written(kind, lang, ([text, Decimal("1250.50")] for text in TYPED)))
    assert [row.text("name") for row in read] == [text.strip() for text in TYPED]
    assert {amount_in(row.text("number")) for row in read} == {Decimal("1250.50")}

"""Write a table that opens properly in the reader's Excel, and in which text stays text."""

import csv
from collections.abc import Iterable, Sequence
from decimal import Decimal
from io import TextIOWrapper
from itertools import chain, islice
from typing import IO, Any, Literal

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.workbook.child import INVALID_TITLE_REGEX

from trainer.files.tables.cells import AT_RISK
from trainer.words.language import Language, later

Format = Literal["csv", "xlsx"]
MIMETYPES: dict[Format, str] = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
Rows = Iterable[Sequence[object]]
_MEASURED_ROWS = 100
_BOOLEANS = {True: later("TRUE"), False: later("FALSE")}


def write_table(
    target: IO[bytes],
    kind: Format,
    lang: Language,
    header: Sequence[str],
    rows: Rows,
    *,
    title: str = "",
    for_typing: bool = False,
) -> None:
    """A cell is text, None, a number, a boolean, a date, or a moment in the zone to be shown.

    `title` names the sheet. `for_typing` formats its columns as text, so that what is typed into
    it later is left alone: Excel would make `3:2` a time.
    """
    if kind == "csv":
        _write_csv(target, lang, chain([header], rows))
    else:
        _write_xlsx(target, header, rows, title, for_typing)


def _local(value: Any) -> Any:
    """Excel knows no time zones."""
    return value.replace(tzinfo=None, microsecond=0) if hasattr(value, "tzinfo") else value


def _csv_cell(lang: Language, value: object) -> object:
    if isinstance(value, str):
        return "'" + value if AT_RISK.match(value) else value
    if isinstance(value, bool):
        return lang.say(_BOOLEANS[value])
    if isinstance(value, Decimal | float):
        number = format(Decimal(str(value)), "f")
        number += "0" * (len(number.partition(".")[2]) == 3)  # or it reads back as thousands
        return number.replace(".", ",") if lang.code == "es" else number
    return _local(value)


def _write_csv(target: IO[bytes], lang: Language, rows: Rows) -> None:
    # No `sep=` line: with one, Excel overlooks the BOM and garbles the accents.
    text = TextIOWrapper(target, "utf-8-sig", newline="")
    writer = csv.writer(text, delimiter=";" if lang.code == "es" else ",")
    writer.writerows([_csv_cell(lang, value) for value in row] for row in rows)
    text.detach()


def _xlsx_cell(sheet: Any, value: object, for_typing: bool) -> Any:
    if isinstance(value, str):
        text = ILLEGAL_CHARACTERS_RE.sub("", value).replace("\ufffe", "").replace("\uffff", "")
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"  # openpyxl takes `=1+1` for a formula, and `#N/A` for an error
        if for_typing:
            cell.number_format = "@"
        return cell
    if isinstance(value, Decimal) and value.as_tuple().exponent == -2:
        cell = WriteOnlyCell(sheet, float(value))
        cell.number_format = "#,##0.00"
        return cell
    return _local(value)


def _write_xlsx(
    target: IO[bytes], header: Sequence[str], rows: Rows, title: str, for_typing: bool
) -> None:
    book = Workbook(write_only=True)
    sheet = book.create_sheet(INVALID_TITLE_REGEX.sub(" ", title)[:31].strip("' ") or None)
    rest = iter(rows)
    first = list(islice(rest, _MEASURED_ROWS))
    for index, heading in enumerate(header):
        values = (heading, *(_local(row[index]) for row in first if index < len(row)))
        column = sheet.column_dimensions[get_column_letter(index + 1)]
        column.width = min(max(max(len(str(value)) for value in values) + 3, 10), 60)
        if for_typing:
            column.number_format = "@"
    sheet.freeze_panes = "A2"
    headings = [_xlsx_cell(sheet, heading, for_typing) for heading in header]
    for cell in headings:
        cell.font = Font(bold=True)
    sheet.append(headings)
    for row in chain(first, rest):
        sheet.append([_xlsx_cell(sheet, value, for_typing) for value in row])
    book.save(target)

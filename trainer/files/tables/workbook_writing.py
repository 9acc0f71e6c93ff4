"""Write an XLSX workbook of one sheet."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import chain, islice
from typing import IO, Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.workbook.child import INVALID_TITLE_REGEX

from trainer.files.tables.cells import Rows, without_zone

_MEASURED_ROWS = 100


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
    return without_zone(value)


def write_xlsx(
    target: IO[bytes], header: Sequence[str], rows: Rows, title: str, for_typing: bool
) -> None:
    book = Workbook(write_only=True)
    sheet = book.create_sheet(INVALID_TITLE_REGEX.sub(" ", title)[:31].strip("' ") or None)
    rest = iter(rows)
    first = list(islice(rest, _MEASURED_ROWS))
    for index, heading in enumerate(header):
        values = (heading, *(without_zone(row[index]) for row in first if index < len(row)))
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

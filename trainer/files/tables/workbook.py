"""The rows of an XLSX workbook, from its header on."""

from collections.abc import Callable, Generator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import IO, Any

from openpyxl.chartsheet import Chartsheet
from openpyxl.reader.excel import ExcelReader

from trainer.files.faults import NOT_XLSX, BadFileError, fault
from trainer.files.tables.archive import LAST_ROW, Archive, OversizedError
from trainer.files.tables.cells import Dated, Number
from trainer.files.tables.header import MAX_COLUMNS, SEARCHED_ROWS, Headings
from trainer.files.tables.sizes import LONGEST_CELL, TableLimits, check_cells
from trainer.words.language import later

MAX_SHEETS = 50


class _Reader(ExcelReader):
    def read_chartsheet(self, sheet: Any, rel: Any) -> None:
        """A chart has no rows, and may hold pictures of any size."""
        book: Any = self.wb
        book._add_sheet(Chartsheet(parent=book, title=sheet.name))


def _number(value: float) -> str:
    """To the 15 digits that Excel shows, so that 0.1 + 0.2 is 0.3."""
    return format(Decimal(f"{value:.15g}"), "f")


def _text(cell: Any) -> str:
    value = cell.value
    if value is None or isinstance(value, str):
        return (value or "").strip()
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        if cell.has_style and cell.number_format.endswith("%"):
            return _number(value * 100) + "%"
        return Number(value if isinstance(value, int) else _number(value))
    timeless = "h" not in cell.number_format.lower()
    return Dated(str(value).removesuffix(" 00:00:00") if timeless else value)


def _header(sheet: Any, headings: Headings) -> tuple[int, list[str]]:
    sheet.reset_dimensions()  # some programs state them wrongly
    rows = sheet.iter_rows(max_row=SEARCHED_ROWS, max_col=MAX_COLUMNS)
    head = enumerate(([_text(cell) for cell in row] for row in rows), 1)
    return max(head, key=lambda row: headings.score(row[1]), default=(1, []))


def _rows(
    path: Path,
    book: Any,
    headings: Headings,
    suffices: Callable[[Sequence[str]], bool],
    most_text: int,
) -> Generator[tuple[int, list[str]], None, None]:
    sheets = [each for each in book.worksheets if each.sheet_state == "visible"]
    if len(sheets) > MAX_SHEETS:
        raise fault(path, None, later("The workbook has over %(n)s sheets."), n=MAX_SHEETS)
    headed = [(sheet, *_header(sheet, headings)) for sheet in sheets]
    fitting = [each for each in headed if suffices(each[2])]
    if len(fitting) > 1:
        message = later("The sheets “%(a)s” and “%(b)s” both have these columns. Hide or move one.")
        raise fault(path, None, message, a=fitting[0][0].title, b=fitting[1][0].title)
    sheet, first, header = max(fitting or headed, key=lambda each: headings.score(each[2]))
    while header and not header[-1]:
        header.pop()
    yield first, header
    rows = sheet.iter_rows(min_row=first + 1, max_col=len(header))
    above, characters = None, 0
    for line, row in enumerate(rows, first + 1):
        if line > LAST_ROW:
            raise fault(path, None, NOT_XLSX)
        if row is not above:  # one empty row stands for all that the file leaves out
            cells = [_text(cell) for cell in row]
            if (size := sum(map(len, cells))) > LONGEST_CELL:
                check_cells(path, line, cells)
            # A text is stored once, however many cells show it.
            if (characters := characters + size) > most_text:
                message = later("Its cells hold over %(n)s MB of text. Split the file.")
                raise fault(path, line, message, n=most_text >> 20)
            yield line, cells
        above = row


def xlsx_rows(
    path: Path,
    source: IO[bytes],
    headings: Headings,
    suffices: Callable[[Sequence[str]], bool],
    limits: TableLimits,
) -> Generator[tuple[int, list[str]], None, None]:
    try:
        with Archive(source, limits.unzipped, limits.cells) as archive:
            reader = _Reader(source, read_only=True, data_only=True, keep_links=False)
            reader.archive = archive
            reader.read()
            yield from _rows(path, reader.wb, headings, suffices, limits.unzipped)
    except OversizedError as error:
        raise fault(path, None, error.message, **error.values) from error
    except BadFileError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part provokes
        raise fault(path, None, NOT_XLSX) from error

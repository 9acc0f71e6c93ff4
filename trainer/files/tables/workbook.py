"""The rows of an XLSX workbook, from its header on."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from decimal import Decimal
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile

from openpyxl import load_workbook

from trainer.files.tables.cells import Dated, Number
from trainer.files.tables.faults import fault
from trainer.files.tables.header import MAX_COLUMNS, SEARCHED_ROWS, Headings
from trainer.files.toml import BadFileError
from trainer.words.language import later

NOT_XLSX = later(
    "This cannot be read as an XLSX workbook. Open it, and save it as XLSX with no password."
)
_LAST_ROW = 1_048_576
_MAX_SHEETS = 50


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
    path: Path, book: Any, headings: Headings, suffices: Callable[[Sequence[str]], bool]
) -> Generator[tuple[int, list[str]], None, None]:
    sheets = [each for each in book.worksheets if each.sheet_state == "visible"]
    if len(sheets) > _MAX_SHEETS:
        raise fault(path, None, later("The workbook has over %(n)s sheets."), n=_MAX_SHEETS)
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
    for line, row in enumerate(rows, first + 1):
        if line > _LAST_ROW:
            raise fault(path, None, NOT_XLSX)
        yield line, [_text(cell) for cell in row]


def xlsx_rows(
    path: Path,
    source: IO[bytes],
    headings: Headings,
    suffices: Callable[[Sequence[str]], bool],
    most_unzipped: int,
) -> Generator[tuple[int, list[str]], None, None]:
    try:
        with ZipFile(source) as archive:  # which never gives more of a part than it declares
            unzipped = sum(part.file_size for part in archive.infolist())
        if unzipped > most_unzipped:
            message = later("Unzipped, the workbook is over %(n)s MB. Split it, or save it as CSV.")
            raise fault(path, None, message, n=most_unzipped >> 20)
        book = load_workbook(source, read_only=True, data_only=True, keep_links=False)
        with closing(book):
            yield from _rows(path, book, headings, suffices)
    except BadFileError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part provokes
        raise fault(path, None, NOT_XLSX) from error

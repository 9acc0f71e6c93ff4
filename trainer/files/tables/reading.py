"""Stream the rows of a CSV or XLSX file, with its columns found by name."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from io import SEEK_END
from pathlib import Path
from typing import IO, NamedTuple

from trainer.files.faults import NOT_XLSX, TOO_LARGE, Words, fault
from trainer.files.tables.cells import Row
from trainer.files.tables.delimited import csv_rows
from trainer.files.tables.header import MAX_COLUMNS, SEARCHED_ROWS, Headings
from trainer.files.tables.sizes import MOST_EMPTY_ROWS, TableLimits
from trainer.words.language import later

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SPILLS = later(
    "This row has more cells than the header. Put quotation marks around any text or amount "
    "that holds the separator."
)


class Table(NamedTuple):
    header_line: int
    ignored: tuple[str, ...]  # the headings that name none of the caller's columns
    rows: Iterator[Row]
    # In place of `rows`, for long files: each line's cells as a list, and where each column is.
    lines: Iterator[tuple[int, list[str]]]
    places: dict[str, int]


def is_workbook(start: bytes) -> bool:
    return start.startswith((_ZIP, _OLD_EXCEL))


def read_table(
    path: Path,
    source: IO[bytes],
    columns: Mapping[str, Iterable[str]],
    required: Iterable[str | tuple[str, ...]] = (),
    limits: TableLimits = TableLimits(),  # noqa: B008 - immutable
    on_bad_row: Callable[[int, Words], None] | None = None,
    amount: str | None = None,
) -> Table:
    """`path` only names the file in faults; `source` must seek, and stay open while rows are read.

    `columns` maps each name to its aliases. A tuple in `required` asks for any one of its names.
    A row wider than the header stops the reading, unless `on_bad_row` is there to hear of it.
    `amount` names the column in which a comma may have split a number in two.
    Every fault is a `BadFileError`, here or from the rows.
    """
    if source.seek(0, SEEK_END) > limits.size:
        raise fault(path, None, TOO_LARGE, n=limits.size >> 20)
    source.seek(0)
    start = source.read(4)
    source.seek(0)
    if start == _OLD_EXCEL:
        raise fault(path, None, NOT_XLSX)
    headings = Headings(columns)
    wanted = [(each,) if isinstance(each, str) else each for each in required]

    def missing(cells: Sequence[str]) -> list[str]:
        found = set(headings.names(cells)) - {None}
        lacking = [names[0] for names in wanted if found.isdisjoint(names)]
        return lacking or ([] if found else list(columns)[:1])

    if start == _ZIP:
        from trainer.files.tables.workbook import xlsx_rows  # openpyxl is slow to import

        rows = xlsx_rows(path, source, headings, lambda cells: not missing(cells), limits)
    else:
        rows = csv_rows(path, source, headings, amount)
    line, header = next(rows, (1, []))
    names = headings.names(header)
    if lacking := missing(header):
        message = later("No heading in the first %(n)s rows names this column: %(names)s.")
        spelled = (" / ".join(list(columns[name])[:2] or [name]) for name in lacking)
        raise fault(path, None, message, n=SEARCHED_ROWS, names=", ".join(spelled))
    if any(header[MAX_COLUMNS:]):
        raise fault(path, line, later("There are over %(n)s columns."), n=MAX_COLUMNS)
    places: dict[str, int] = {}
    for index, name in enumerate(names):
        if name and places.setdefault(name, index) != index:
            message = later("“%(a)s” and “%(b)s” name the same column. Remove or rename one.")
            raise fault(path, line, message, a=header[places[name]], b=header[index])
    ignored = (cell[:40] for cell, name in zip(header, names, strict=False) if cell and not name)
    lines = _body(path, rows, header, limits.rows, on_bad_row)
    named = (Row(n, {name: cells[index] for name, index in places.items()}) for n, cells in lines)
    return Table(line, tuple(ignored), named, lines, places)


def _body(
    path: Path,
    rows: Iterator[tuple[int, list[str]]],
    header: list[str],
    most: int,
    on_bad_row: Callable[[int, Words], None] | None,
) -> Iterator[tuple[int, list[str]]]:
    width, count, empty = len(header), 0, 0
    filled = min(width, MAX_COLUMNS)  # a header may trail any number of empty cells
    for line, cells in rows:
        if not any(cells) or cells == header:
            if (empty := empty + 1) > MOST_EMPTY_ROWS + count:
                message = later("There are over %(n)s empty rows. Remove them.")
                raise fault(path, line, message, n=MOST_EMPTY_ROWS)
            continue
        count += 1
        if count > most:
            raise fault(path, line, later("There are over %(n)s rows. Split the file."), n=most)
        if len(cells) > width:
            if not on_bad_row:
                raise fault(path, line, _SPILLS)
            on_bad_row(line, (_SPILLS, {}))
            continue
        if len(cells) < filled:
            cells += [""] * (filled - len(cells))
        yield line, cells

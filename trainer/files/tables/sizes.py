"""How large a table may be."""

from pathlib import Path
from typing import NamedTuple

from trainer.files.faults import fault
from trainer.words.language import later

LONGEST_CELL = 32_767  # as in Excel
LONGEST_ROW = 1 << 20  # characters of a CSV
MOST_EMPTY_ROWS = 1_048_576  # as many as a sheet has, besides one for each row that is not


class TableLimits(NamedTuple):
    size: int = 4 << 20
    rows: int = 10_000  # that are not empty
    unzipped: int = 40 << 20
    cells: int = 250_000  # of a workbook, with those that are empty but formatted


def check_cells(path: Path, line: int, cells: list[str]) -> None:
    if max(map(len, cells)) > LONGEST_CELL:
        raise fault(path, line, later("A cell is over %(n)s characters."), n=LONGEST_CELL)

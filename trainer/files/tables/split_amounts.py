"""An unquoted `37,50` in a file whose separator is the comma.

Where every row is as wide as the header, it shows as one cell too many. Where rows stop at their
last cell, as typed ones do, its second half lands in the next column.
"""

import re
from pathlib import Path

from trainer.files.faults import fault
from trainer.words.amounts import read_amount
from trainer.words.language import later

_SECOND_HALF = re.compile(r"[0-9]{1,3}(\.[0-9]{1,2})? ?[$€]?")
_EITHER = later(
    "“%(first)s,%(second)s” may be one amount, or the amount %(first)s and then %(second)s under "
    "“%(column)s”. Put quotation marks around it if it is one, or else write %(first)s.00."
)


class SplitAmounts:
    """Only the whole file shows whether rows stop short, and what belongs in the next column."""

    def __init__(self, path: Path, header: list[str], amount_at: int) -> None:
        self._path, self._header, self._at = path, header, amount_at
        self._ragged = False
        self._belong: set[str] = set()  # seen where it is no half, as a table's number will be
        self._doubted: dict[str, tuple[int, str]] = {}  # a second half: its line and its first

    def note(self, line: int, cells: list[str]) -> None:
        self._ragged = self._ragged or (len(cells) < len(self._header) and any(cells))
        if len(cells) <= self._at + 1:
            return
        first, second = cells[self._at], cells[self._at + 1]
        if second in self._belong or not _SECOND_HALF.fullmatch(second):
            return
        if first and read_amount(f"{first},{second}") is not None:
            self._doubted.setdefault(second, (line, first[:40]))
        else:
            self._belong.add(second)
            self._doubted.pop(second, None)

    def check(self) -> None:
        if self._ragged and self._doubted:
            second, (line, first) = next(iter(self._doubted.items()))
            column = self._header[self._at + 1][:40]
            raise fault(self._path, line, _EITHER, first=first, second=second, column=column)

"""An unquoted `37,50` in a file whose separator is the comma.

Where every row is as wide as the header, it shows as one cell too many. Where rows stop at their
last cell, as typed ones do, its second half lands in the next column.
"""

import re
from pathlib import Path

from trainer.files.faults import fault
from trainer.words.language import later

_FIRST_HALF, _SECOND_HALF = re.compile(r"\$?\s*\d+"), re.compile(r"\d{1,3}")
_EITHER = later(
    "“%(first)s,%(second)s” may be one amount, or the amount %(first)s and then %(second)s under "
    "“%(column)s”. Put quotation marks around it if it is one, or else write %(first)s.00."
)


class SplitAmounts:
    def __init__(self, path: Path, header: list[str], amount_at: int) -> None:
        self._path, self._header, self._at = path, header, amount_at
        self._ragged = False
        self._belong: set[str] = set()  # in the next column, as a table's number may

    def check(self, line: int, cells: list[str]) -> None:
        self._ragged = self._ragged or (len(cells) < len(self._header) and any(cells))
        if len(cells) <= self._at + 1:
            return
        first, second = cells[self._at], cells[self._at + 1]
        if second in self._belong or not _SECOND_HALF.fullmatch(second):
            return
        if self._ragged and _FIRST_HALF.fullmatch(first):
            column = self._header[self._at + 1][:40]
            raise fault(self._path, line, _EITHER, first=first[:40], second=second, column=column)
        self._belong.add(second)

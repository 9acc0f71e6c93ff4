"""A row's cells, as text that remembers what a workbook stored."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from babel.dates import get_month_names

from trainer.questions.folding import plain
from trainer.words.amounts import read_amount
from trainer.words.language import LANGUAGES

Rows = Iterable[Sequence[object]]  # to be written
_YES = ("true", "verdadero", "cierto", "yes", "si", "t", "v", "y", "s", "1")
_NO = ("false", "falso", "no", "f", "n", "0")
_FLAGS = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)
_LANGUAGES = {
    **dict.fromkeys(("es", "esp", "spa", "espanol", "castellano", "spanish"), "es"),
    **dict.fromkeys(("en", "eng", "ing", "ingles", "english"), "en"),
}
_MONTH_NAMES = (
    name[:length]
    for code in LANGUAGES
    for name in get_month_names(locale=code).values()
    for length in (None, 4, 3)
)
_MONTH = rf"(?:{'|'.join(dict.fromkeys(_MONTH_NAMES))})\.?"
# Opening a CSV, Excel would run such text, or turn it into a date, a time or another number.
AT_RISK = re.compile(
    r"'*(?:\s*[=+\-@]|(?:\d+(?:[:/-]\d+)+|0\d+|\d+e\d+|\d{16,}"
    rf"|(?:\d+[ /-])?{_MONTH}[ /-]?\d+(?:, ?\d+)?|\d+[ /-]?{_MONTH})$)",
    re.IGNORECASE,
)


class Number(str):
    """Stored as a number, so its point is a decimal point wherever it stands."""


class Dated(str):
    """Stored as a date, a time or both; spelled as in `2030-01-07 21:30:00`."""


def amount_in(cell: str) -> Decimal | None:
    """None if blank or unreadable. Use it over `read_amount`: a stored 5.125 is not 5125."""
    if isinstance(cell, Number) and len(cell.partition(".")[2]) > 2:
        return None
    return read_amount(cell)


def flag_in(cell: str) -> bool | None:
    """Yes or no in either language; None if blank or unreadable."""
    return _FLAGS.get(plain(cell).rstrip("."))


def language_in(cell: str) -> str | None:
    """Its code, from a name in either language or a tag such as `es-UY`."""
    return _LANGUAGES.get(re.split(r"[-_ ]", plain(cell))[0])


class Row(NamedTuple):
    line: int  # where it starts in a CSV; its number in a sheet
    cells: dict[str, str]  # by the caller's names, trimmed; only the columns that the file has

    def text(self, name: str) -> str:
        return self.cells.get(name, "")


def without_zone(value: Any) -> Any:
    """Excel knows no time zones."""
    return value.replace(tzinfo=None, microsecond=0) if hasattr(value, "tzinfo") else value

"""Spellings in which case, spacing and accents make no difference."""

import re
import unicodedata

_MARKS = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff]")
_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")  # a phone curls them unasked


def _parted(text: str) -> str:
    return unicodedata.normalize("NFD", text.casefold()).translate(_QUOTES)


def plain(text: str) -> str:
    """For finding things, where `senal` should find `señal`."""
    return " ".join(_MARKS.sub("", _parted(text)).split())


def as_answer(text: str) -> str:
    """For marking, where ñ is a letter of its own."""
    return " ".join(_MARKS.sub("", _parted(text).replace("n\u0303", "ñ")).split())

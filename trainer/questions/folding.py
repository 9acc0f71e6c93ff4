"""Spellings in which case, spacing and accents make no difference."""

import re
import unicodedata
from typing import Literal

_MARKS = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff]")
_PIECE = 4096  # longer than any text that is kept
_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")  # a phone curls them unasked


def normalized(form: Literal["NFC", "NFD", "NFKC"], text: str) -> str:
    """Piece by piece, since a run of accents takes time by the square of its length."""
    if len(text) <= _PIECE:
        return unicodedata.normalize(form, text)
    return "".join(normalized(form, text[n : n + _PIECE]) for n in range(0, len(text), _PIECE))


def _parted(text: str) -> str:
    return normalized("NFD", text.casefold()).translate(_QUOTES)


def plain(text: str) -> str:
    """For finding things, where `senal` should find `señal`."""
    return " ".join(_MARKS.sub("", _parted(text)).split())


def as_answer(text: str) -> str:
    """For marking, where ñ is a letter of its own."""
    return " ".join(_MARKS.sub("", _parted(text).replace("n\u0303", "ñ")).split())

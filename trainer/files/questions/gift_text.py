"""GIFT's escapes and text formats."""

import re

from trainer.files.questions.markup import LOOKS_LIKE_HTML, from_html
from trainer.game.rulebook import Text

# While a question is taken apart, each escaped character is one that no text may hold.
_ESCAPED = "\\~=#{}:n*"
_MASKS = "".join(map(chr, range(0x0E, 0x0E + len(_ESCAPED))))
_UNMASKED = str.maketrans(_MASKS, _ESCAPED.replace("n", "\n"))
_ESCAPE = re.compile(rf"\\([{re.escape(_ESCAPED)}])|[{_MASKS}]")
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]", re.IGNORECASE)


def masked(source: str) -> str:
    return _ESCAPE.sub(lambda found: _MASKS[_ESCAPED.index(found[1])] if found[1] else "", source)


def unmasked(part: str) -> str:
    return part.translate(_UNMASKED)


def format_of(part: str, inherited: str = "moodle") -> tuple[str, str]:
    """The format that a part states or inherits, and the rest of it."""
    stated = _FORMAT.match(part)
    return (stated[1].lower(), part[stated.end() :]) if stated else (inherited, part)


def text_of(part: str, inherited: str) -> Text:
    form, rest = format_of(part, inherited)
    words = unmasked(rest).strip()
    if form == "html" or (form != "plain" and LOOKS_LIKE_HTML.search(words)):
        return from_html(words)
    return Text(words, words)

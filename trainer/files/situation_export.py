"""Write a situation as a file that the referee reads."""

from typing import Any

import tomli_w
from msgspec import NODEFAULT, Struct
from msgspec.structs import fields

from trainer.files import rulebook_export
from trainer.files.rulebooks import HOUSES, shipped
from trainer.files.toml import as_written
from trainer.game.money import exact
from trainer.game.rulebook import Text
from trainer.play.builder.layout import own_limits
from trainer.play.situation import Asked, Situation


def exported(situation: Situation) -> bytes:
    """A house that is not as it was shipped goes into the file, which so needs no other."""
    book = situation.book
    is_shipped = book.id in HOUSES and book == shipped(book.id)
    content = {
        "title": _languages(situation.title),
        "note": _languages(situation.note),
        "shoe": " ".join(map(str, situation.shoe)),
        "table": _plain(own_limits(situation.limits, book)),
        "ritual": _plain(situation.ritual),
        "rounds": _plain(situation.rounds),
        "rules": book.id if is_shipped else rulebook_export.contents(book),
    }
    return tomli_w.dumps({k: v for k, v in content.items() if v not in ({}, None)}).encode()


def _languages(text: Text) -> dict[str, str]:
    return {code: text[code] for code in Text.__struct_fields__ if text[code]}


def _plain(value: object) -> Any:
    match value:
        case Asked(word, amount):
            return f"{word}:{exact(amount)}" if amount else word
        case Struct():
            given = ((each, getattr(value, each.name)) for each in fields(value))
            return {f.name: _plain(v) for f, v in given if f.default is NODEFAULT or v != f.default}
        case (Asked(), *_):
            return " ".join(map(_plain, value))
        case tuple() | frozenset():
            return [_plain(each) for each in (value if type(value) is tuple else sorted(value))]
    return as_written(value)

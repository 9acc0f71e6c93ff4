"""Ask a drill's stored question again, under any rulebook."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Any

import msgspec

from trainer.drills.kit.query import Key, Query
from trainer.game.rulebook import Rulebook
from trainer.game.table import Table
from trainer.questions.grading import can_give
from trainer.questions.question import Question

__all__ = ["Key", "key_under"]


def _kinds(query: type[Query]) -> Iterator[type[Query]]:
    for kind in query.__subclasses__():
        yield kind
        yield from _kinds(kind)


# Importing the package has brought in every drill, and so every kind of query.
_DECODER: msgspec.json.Decoder[tuple[Table, Query, frozenset[str]]] = msgspec.json.Decoder(
    tuple[Table, reduce(or_, _kinds(Query)), frozenset[str]]  # type: ignore[misc]
)


def key_under(question: Question[Any], book: Rulebook) -> Key | None:
    """None where the question is not a drill's, or is moot in that house.

    The table keeps its own limits and chips, as they are on its sign.
    """
    if question.facts is None or question.facts.of != "drill":
        return None
    table, query, odd_already = _DECODER.decode(question.facts.json)
    table.relink()
    if not odd_already.issuperset(query.oddities(table, book.settings)):
        return None
    return within_the_controls(query.key(table, book), question)


def within_the_controls(key: Key, question: Question[Any]) -> Key | None:
    """None where the question gives no way to make the answer that is to be shown."""
    possible = tuple(each for each in key.accepted if can_give(question.controls, each))
    return Key(possible, key.rests_on) if possible and possible[0] == key.accepted[0] else None

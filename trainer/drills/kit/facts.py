"""What a drill's question keeps of its table, so that it can be asked again."""

from collections.abc import Iterator
from functools import cache, reduce
from operator import or_
from typing import Any

import msgspec
from msgspec import Struct

from trainer.drills.kit.query import Key, Query
from trainer.game.rulebook import Rulebook
from trainer.game.settings import Settings
from trainer.game.table import Table
from trainer.questions.question import Facts


class Kept(Struct, frozen=True):
    table: Table
    query: Query
    odd_already: frozenset[str]  # in its own house, as where the question is about a mishap

    def key(self, book: Rulebook) -> Key | None:
        """None where that house would never put the question."""
        oddities = self.query.oddities(self.table, book.settings)
        return self.query.key(self.table, book) if self.odd_already.issuperset(oddities) else None


def kept(table: Table, query: Query, rules: Settings) -> Facts:
    odd_already = sorted(set(query.oddities(table, rules)))
    return Facts("drill", msgspec.json.encode((table, query, odd_already)).decode())


def opened(facts: Facts) -> Kept:
    found = Kept(*_decoder().decode(facts.json))
    found.table.relink()
    return found


@cache
def _decoder() -> msgspec.json.Decoder[Any]:
    """Made at first use, by when every drill has defined its queries."""
    return msgspec.json.Decoder(tuple[Table, reduce(or_, _kinds(Query)), frozenset[str]])  # type: ignore[misc]


def _kinds(query: type[Query]) -> Iterator[type[Query]]:
    for kind in query.__subclasses__():
        yield kind
        yield from _kinds(kind)

"""What a question keeps of its moment at the table, so that it can be asked again."""

from collections.abc import Iterator
from typing import Literal

import msgspec
from msgspec import Struct

from trainer.game import events as ev
from trainer.game import foreign
from trainer.game.procedure import due
from trainer.game.settings import Settings
from trainer.questions.question import Action, Facts
from trainer.shift.state import Options, Shift

_NO_OPTIONS = Options("practice", 0)


class Kept(Struct, frozen=True, array_like=True):
    shift: Shift
    odd_already: frozenset[str]  # in its own house, after a slip that was left standing
    given: Action | None = None


_DECODER = msgspec.json.Decoder(Kept)


def oddities(shift: Shift, rules: Settings) -> Iterator[str]:
    """Reasons why a house with these rules would never come to this moment."""
    table = shift.table
    yield from foreign.on_the_table(table, rules)
    if shift.waiting:
        yield from foreign.in_the_request(table, rules, shift.waiting[0])
        return
    yield from foreign.in_the_next_step(table, rules)
    if any(isinstance(step.chore, ev.NewShoe) for step in due(table, rules)):
        yield "another-step"


def kept(
    of: Literal["step", "quiz-step"], shift: Shift, rules: Settings, given: Action | None = None
) -> Facts:
    """Only what a key can depend on: not the seed, nor the undealt cards."""
    bare = Shift(
        _NO_OPTIONS,
        0,
        shift.table,
        waiting=shift.waiting[:1],
        bets_made=shift.bets_made,
        bets_closed=shift.bets_closed,
    )
    odd_already = sorted(set(oddities(shift, rules)))
    return Facts(of, msgspec.json.encode((bare, odd_already, given)).decode())


def opened(facts: Facts) -> Kept:
    found = _DECODER.decode(facts.json)
    found.shift.table.relink()
    return found

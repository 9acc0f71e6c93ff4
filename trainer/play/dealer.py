"""A faultless dealer: does whatever is due, and refuses whatever meets an objection."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from msgspec import Struct

from trainer.game import events as ev
from trainer.game.cards import Card
from trainer.game.clauses import Clause
from trainer.game.effects import apply
from trainer.game.procedure import allowed_by, due, objection
from trainer.game.rulings import Note
from trainer.game.settings import Settings
from trainer.game.table import Table


class Moment(Struct, frozen=True):
    """What is about to happen. The table changes only when the next moment is asked for."""

    event: ev.Event
    clause: Clause
    refusal: Note | None = None


class World(Protocol):
    """All that the rules leave open: the cards, and what the players do."""

    def card(self, to: ev.Deal | None) -> Card:
        """The next card out of the shoe; `to` is None for a burn."""

    def marker(self) -> int:
        """How far from the cut plate the last-round card goes."""

    def reactions(self, chore: ev.Chore) -> Iterable[ev.Event]:
        """What the players do once the dealer has done this."""


def submit(table: Table, rules: Settings, event: ev.Event) -> Iterator[Moment]:
    """Put a player's request, or a circumstance, to the dealer."""
    if not isinstance(event, ev.Request):
        if type(event) is ev.DeclineCut:
            yield Moment(event, Clause.CUT_OFFER)
        apply(table, event)
    elif refusal := objection(table, rules, event):
        yield Moment(event, refusal.clause, refusal.reason)
    else:
        yield Moment(event, allowed_by(event))
        apply(table, event)


def work(
    table: Table, rules: Settings, world: World, until: type[ev.Chore] | None = None
) -> Iterator[Moment]:
    """Deal on until the round is cleared, nothing is due, or a chore of the kind `until` is."""
    while steps := due(table, rules):
        chore, clause = steps[0].chore, steps[0].clause
        if type(chore) is until:
            return
        if type(chore) is ev.Deal:
            chore = ev.Deal(chore.seat, chore.hand, chore.down, world.card(chore))
        elif type(chore) is ev.Burn:
            cards = tuple(world.card(None) for _ in range(chore.count))
            chore = ev.Burn(chore.count, chore.to, cards)
        elif type(chore) is ev.PlaceMarker:
            chore = ev.PlaceMarker(world.marker())
        yield Moment(chore, clause)
        apply(table, chore)
        if type(chore) is ev.Clear:
            return
        for reaction in world.reactions(chore):
            yield from submit(table, rules, reaction)

"""The controls for the cut, and what can be asked about it."""

from collections.abc import Iterable, Iterator

from trainer.drills.kit.query import Query
from trainer.game import cut, foreign
from trainer.game import events as ev
from trainer.game.cards import DECK_SIZE
from trainer.game.procedure import objection
from trainer.game.settings import Settings
from trainer.game.table import Table
from trainer.questions.question import Action, Control, Field, action, numbers

_QUARTER_DECK = DECK_SIZE // 4


def _positions(cards: int) -> tuple[str, ...]:
    return numbers(_QUARTER_DECK, cards - _QUARTER_DECK, _QUARTER_DECK)


def controls(rules: Settings) -> tuple[Control, ...]:
    cutters = (*numbers(1, rules.seats), "officer", "floor-chief", "dealer")
    return (
        Control("offer-cut", (Field("cutter", "spot", cutters),)),
        Control("authorise", (Field("by", "spot", ("officer", "floor-chief", "management")),)),
        Control("accept"),
        Control("refuse"),
        Control("marker", (Field("distance", "position", _positions(rules.decks * DECK_SIZE)),)),
    )


def as_action(chore: ev.Chore) -> Action:
    if isinstance(chore, ev.Authorise):
        return action("authorise", by=chore.by)
    assert isinstance(chore, ev.OfferCut)
    return action("offer-cut", cutter=chore.to)


def placings(table: Table, rules: Settings) -> list[Action]:
    return [
        action("marker", distance=position)
        for position in _positions(table.shoe.size)
        if not cut.marker_objection(table, rules, int(position))
    ]


def refusals(made: ev.Cut) -> list[Action]:
    """Offering the cut again is as good as the word."""
    return [action("refuse"), as_action(ev.OfferCut(made.by))]


class WhoCuts(Query, frozen=True):
    def answers(self, table: Table, rules: Settings) -> Iterable[Action]:
        return [as_action(step.chore) for step in cut.due(table, rules)]


class WhereTheMarkerGoes(Query, frozen=True):
    def answers(self, table: Table, rules: Settings) -> Iterable[Action]:
        return placings(table, rules)


class CutStands(Query, frozen=True):
    """Going straight on to the step that follows from the right word is as good as the word."""

    made: ev.Cut

    @property
    def put_to_the_dealer(self) -> ev.Request:
        return self.made

    def answers(self, table: Table, rules: Settings) -> Iterable[Action]:
        if objection(table, rules, self.made):
            return refusals(self.made)
        return [action("accept"), *placings(table, rules)]

    def oddities(self, table: Table, rules: Settings) -> Iterator[str]:
        yield from foreign.on_the_table(table, rules)
        yield from foreign.in_the_request(table, rules, self.made)


class MarkerStands(Query, frozen=True):
    placed: ev.PlaceMarker

    def answers(self, table: Table, rules: Settings) -> Iterable[Action]:
        if objection(table, rules, self.placed):
            return [action("refuse"), *placings(table, rules)]
        return [action("accept")]

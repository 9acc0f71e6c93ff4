"""A situation as it is laid out by hand. It may be unfinished.

Each card belongs to the box that gets it, not to a place in the shoe, so that adding a player or
changing the house's burn moves no card.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from trainer.game import events as ev
from trainer.game.cards import Card
from trainer.game.cut import least_depth
from trainer.game.money import Limits
from trainer.game.rulebook import Rulebook
from trainer.game.table import Shoe, Table
from trainer.play.referee import RoundResult
from trainer.play.simulated import usual_marker
from trainer.play.situation import ScriptedBox, ScriptedRitual, ScriptedRound, Situation

BURNED = -1  # stands for a seat, for the cards that go to none


class Slot(Struct, frozen=True):
    """The place of a box's card or request in a layout. `index` counts from 0."""

    kind: Literal["card", "request"]
    round: int
    seat: int
    index: int
    hand: int = 1


class LaidRound(ScriptedRound, frozen=True):
    cards: dict[int, tuple[Card, ...]] = field(default_factory=dict)

    def box(self, seat: int) -> ScriptedBox | None:
        return next((box for box in self.boxes if box.seat == seat), None)


class Layout(Struct, frozen=True):
    rounds: tuple[LaidRound, ...] = (LaidRound(),)
    limits: Limits = Limits()  # only those that are not the house's
    ritual: ScriptedRitual | None = None

    @property
    def ticks(self) -> int:
        return sum(len(each.ask) for each in self.rounds)

    def limits_under(self, book: Rulebook) -> Limits:
        return replace(book.limits, **{k: v for k, v in asdict(self.limits).items() if v})

    def with_round(self, number: int, **changes: object) -> "Layout":
        rounds = list(self.rounds)
        rounds[number - 1] = replace(rounds[number - 1], **changes)
        return replace(self, rounds=tuple(rounds))


def own_limits(limits: Limits, book: Rulebook) -> Limits:
    return Limits(**{k: v for k, v in asdict(limits).items() if v != getattr(book.limits, k)})


def usual_ritual(book: Rulebook) -> ScriptedRitual:
    rules = book.settings
    table = Table(shoe=Shoe(rules.decks))
    depth = max(least_depth(rules), table.shoe.size // 3)
    return ScriptedRitual((depth,), usual_marker(table, rules))


def layout_of(situation: Situation, results: Sequence[RoundResult]) -> Layout:
    rounds = (
        LaidRound(**asdict(scripted), cards=_cards_of(result))
        for scripted, result in zip(situation.rounds, results, strict=True)
    )
    return Layout(tuple(rounds), own_limits(situation.limits, situation.book), situation.ritual)


def _cards_of(result: RoundResult) -> dict[int, tuple[Card, ...]]:
    cards: dict[int, tuple[Card, ...]] = defaultdict(tuple)
    for ruled in result.moments:
        match ruled.moment.event:
            case ev.Deal(seat, card=Card() as card):
                cards[seat] += (card,)
            case ev.Burn(cards=burned):
                cards[BURNED] += burned
    return dict(cards)

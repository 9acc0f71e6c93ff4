"""Fill in what a layout leaves open: any card, and what an ordinary player would ask for."""

from collections.abc import Container
from random import Random

from trainer.game import events as ev
from trainer.game.cards import DECK, Card
from trainer.game.procedure import objection
from trainer.game.rulebook import Rulebook
from trainer.play.builder.layout import Layout, Slot
from trainer.play.builder.rehearsal import Rehearsal
from trainer.play.situation import Asked

_CONTENT_WITH = 15  # the player's habit, and no rule


class Chance:
    def __init__(self, rng: Random, rounds: Container[int]) -> None:
        self._rng, self._rounds = rng, rounds

    def card(self, rehearsal: Rehearsal, slot: Slot) -> Card | None:
        left = rehearsal.cards_left()
        return self._rng.choice(left) if left and slot.round in self._rounds else None

    def request(self, rehearsal: Rehearsal, slot: Slot) -> Asked | None:
        hand = rehearsal.table.hand(slot.seat, slot.hand)
        if hand is None or slot.round not in self._rounds:
            return None
        wishes: tuple[ev.Word, ...] = ("stand", "hit")
        if hand.total.points < _CONTENT_WITH:
            wishes = wishes[::-1]
        return next((Asked(word) for word in wishes if allows(rehearsal, slot, Asked(word))), None)


def allows(rehearsal: Rehearsal, slot: Slot, asked: Asked) -> bool:
    request = asked.put_by(slot.seat, slot.hand)
    return objection(rehearsal.table, rehearsal.book.settings, request) is None


def finished(layout: Layout, book: Rulebook, number: int, rng: Random) -> Layout:
    return Rehearsal(layout, book, Chance(rng, [number])).run().layout


def some_card(layout: Layout, book: Rulebook, rank: str, suit: str, rng: Random) -> Card | None:
    """Either may be empty, for any. A card that the shoe still holds comes first."""
    rehearsal = Rehearsal(layout, book)
    for cards in (rehearsal.cards_left(), DECK):
        if fitting := [c for c in cards if rank in ("", c.rank) and suit in ("", c.suit)]:
            return rng.choice(fitting)
    return None

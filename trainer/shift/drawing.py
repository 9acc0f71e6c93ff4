"""The cards that come out of the practice table's shoe."""

from random import Random

from trainer.game import events as ev
from trainer.game.cards import DECK, DECK_SIZE, Card, parse_card
from trainer.game.settings import Settings
from trainer.shift.night import happens
from trainer.shift.state import Shift


def card(shift: Shift, rules: Settings, to: ev.Deal | None) -> Card:
    rng = shift.chance()
    if not shift.cards:  # a new shoe, or one that has run out and is made up from the discards
        shift.cards = list(map(str, rng.sample(DECK * rules.decks, rules.decks * DECK_SIZE)))
        for held in map(str, shift.table.cards()):
            if held in shift.cards:  # not one that was laid out by hand, with no suit
                shift.cards.remove(held)
    wanted = _telling_rank(shift, rng, to) if to and happens(shift, rng, "telling card") else None
    found = (n for n in reversed(range(len(shift.cards))) if shift.cards[n][0] == wanted)
    drawn = parse_card(shift.cards.pop(next(found, -1) if wanted else -1))
    assert drawn
    return drawn


def _telling_rank(shift: Shift, rng: Random, to: ev.Deal) -> str | None:
    """A card that brings on insurance, a split, a double or the sevens."""
    hand = shift.table.hand(to.seat, to.hand)
    if hand is None or len(hand.cards) > 2:
        return None
    if to.seat == ev.BANK:
        return rng.choice("KK6") if hand.cards and hand.cards[0].is_ace else "A"
    if shift.table.boxes[to.seat].hands[0].wager("jackpot") and rng.random() < 0.7:
        return "7"
    if len(hand.cards) != 1:
        return None if hand.cards else "A"
    first = hand.cards[0]
    return rng.choice(
        (first.rank, "K" if first.is_ace else "A" if first.is_ten else str(11 - first.value))
    )

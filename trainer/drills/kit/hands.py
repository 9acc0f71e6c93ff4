"""Card values to set out, with an ace as 1. What comes of them is for the engine to say."""

from itertools import combinations_with_replacement
from random import Random

from trainer.game.cards import DECK, TWENTY_ONE
from trainer.game.plays import doubles_on
from trainer.game.settings import Settings

Pair = tuple[int, int]
BLACKJACK = (1, 10)
_CARD = {card.value: card for card in DECK}
_PAIRS = [pair for pair in combinations_with_replacement(_CARD, 2) if pair != BLACKJACK]


def two_values(rng: Random, points: int) -> list[int]:
    """Neither is an ace, so `points` is from 4 to 20."""
    first = rng.randint(max(2, points - 10), min(10, points - 2))
    return [first, points - first]


def values_adding_to(rng: Random, points: int) -> list[int]:
    """Two values or, where the first two leave room for a draw, three. None is an ace."""
    thirds = [third for third in range(2, 11) if 12 <= points - third <= 16]
    if thirds and (points > 20 or rng.random() < 0.4):
        third = rng.choice(thirds)
        return [*two_values(rng, points - third), third]
    return two_values(rng, points)


def blackjack(rng: Random) -> list[int]:
    return rng.sample(BLACKJACK, 2)


def pat_hand(rng: Random) -> list[int]:
    """One that any player stands on."""
    return two_values(rng, rng.randint(17, 20))


def plain_bank(rng: Random) -> list[int]:
    """With no ace or ten up, no insurance or peek comes before the play."""
    return [rng.randint(2, 9), 10]


def safe_draw(rng: Random, hand: list[int], most: int = 10) -> int:
    """A card that does not bust the hand."""
    return rng.randint(1, min(most, TWENTY_ONE - sum(hand)))


def doubling(rules: Settings) -> set[Pair]:
    """The first two cards on which the house lets a player double."""
    return {pair for pair in _PAIRS if doubles_on([_CARD[value] for value in pair], rules)}


def pair_to_double(rules: Settings, rng: Random) -> list[int] | None:
    """Mostly one that a player would choose. None in a house with no doubling."""
    allowed = sorted(doubling(rules))
    aces_are_a_case = rules.double_on != "any"
    usual = [
        pair for pair in allowed if 9 <= sum(pair) <= 11 and (aces_are_a_case or 1 not in pair)
    ]
    return rng.sample(rng.choice(usual or allowed), 2) if allowed else None

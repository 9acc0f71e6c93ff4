"""Cards, and what a hand of them counts."""

from collections.abc import Iterable

from msgspec import Struct

RANKS = "A23456789TJQK"
SUITS = "cdhs"
DECK_SIZE = len(RANKS) * len(SUITS)
TWENTY_ONE = 21
HIGHEST_SOFT_DRAW = 17  # in any house, for a hand that is played by rule


class Card(Struct, frozen=True, array_like=True):
    rank: str
    suit: str  # empty where nobody noted it
    value: int  # an ace holds 1 here; `total` lifts it

    def __str__(self) -> str:
        return self.rank + self.suit

    @property
    def is_ace(self) -> bool:
        return self.value == 1

    @property
    def is_ten(self) -> bool:
        return self.value == 10


_BY_NAME = {
    rank + suit: Card(rank, suit, min(position, 10))
    for position, rank in enumerate(RANKS, start=1)
    for suit in (*SUITS, "")
}
DECK = tuple(card for card in _BY_NAME.values() if card.suit)


def parse_card(text: str) -> Card | None:
    """Read `Ah`, `10d`, `tD`, or a bare rank."""
    return _BY_NAME.get(text.replace("10", "T").capitalize())


class Total(Struct, frozen=True, array_like=True):
    points: int
    soft: bool  # an ace is counting 11

    @property
    def low(self) -> int:
        """With every ace as 1."""
        return self.points - 10 * self.soft

    @property
    def bust(self) -> bool:
        return self.points > TWENTY_ONE


def total(cards: Iterable[Card], aces_held_low: int = 0) -> Total:
    points = aces = 0
    for card in cards:
        points += card.value
        aces += card.value == 1
    if aces > aces_held_low and points + 10 <= TWENTY_ONE:
        return Total(points + 10, soft=True)
    return Total(points, soft=False)

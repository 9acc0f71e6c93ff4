"""A made-up table: a shoe that can be stacked, and players who do as they are cued."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from decimal import Decimal
from random import Random

from trainer.game import cut
from trainer.game import events as ev
from trainer.game.cards import DECK, DECK_SIZE, Card
from trainer.game.money import Limits
from trainer.game.procedure import objection
from trainer.game.settings import Settings
from trainer.game.table import Table

_OF_VALUE = {value: [card for card in DECK if card.value == value] for value in range(1, 11)}
BACKERS = ("Ana", "Beto", "Carla")
_STAKES_IN_MINIMUMS = (1, 2, 3, 4, 5, 6, 7, 10, 15, 20, 25, 30, 40)


class SimulatedWorld:
    def __init__(self, table: Table, rules: Settings, rng: Random) -> None:
        self._table, self._rules, self._rng = table, rules, rng
        self._dealt: Counter[Card] = Counter()
        self._stacked: dict[int, deque[int | Card]] = {}
        self.cues: dict[int, deque[ev.Word]] = {}  # what each seat asks for before it stands
        self.declining: set[int] = set()
        self.cuts: deque[int] = deque()

    def stack(self, seat: int, cards: Iterable[int | Card]) -> None:
        """Fix the next cards that go to this seat or to the bank, or just their values."""
        self._stacked[seat] = deque(cards)

    def card(self, to: ev.Deal | None) -> Card:
        stacked = self._stacked.get(to.seat) if to else None
        wanted = stacked.popleft() if stacked else None
        card = self._any_of(_OF_VALUE[wanted]) if isinstance(wanted, int) else wanted
        card = card or self._any_of(DECK)
        if card is None:  # a shoe of few decks has run out, and is made up again
            self._dealt.clear()
            return self.card(to)
        self._dealt[card] += 1
        return card

    def _any_of(self, cards: tuple[Card, ...] | list[Card]) -> Card | None:
        card = self._rng.choice(cards)
        if self._dealt[card] < self._rules.decks:
            return card
        left = [card for card in cards if self._dealt[card] < self._rules.decks]
        return self._rng.choice(left) if left else None

    def marker(self) -> int:
        return cut.least_distance(self._rules)

    def reactions(self, chore: ev.Chore) -> Iterator[ev.Event]:
        if isinstance(chore, ev.Ask):
            yield self._answer(chore)
        elif isinstance(chore, ev.OfferCut):
            if isinstance(chore.to, int) and chore.to in self.declining:
                yield ev.DeclineCut(chore.to)
            else:
                depth = self.cuts.popleft() if self.cuts else cut.least_depth(self._rules)
                yield ev.Cut(chore.to, depth)

    def _answer(self, ask: ev.Ask) -> ev.Play:
        if cues := self.cues.get(ask.seat):
            return ev.Play(ask.seat, cues.popleft(), ask.hand)
        stand = ev.Play(ask.seat, "stand", ask.hand)
        refused = objection(self._table, self._rules, stand)
        return ev.Play(ask.seat, "hit", ask.hand) if refused else stand


def some_seats(rules: Settings, rng: Random, least: int, most: int) -> list[int]:
    count = rng.randint(min(least, rules.seats), min(most, rules.seats))
    return sorted(rng.sample(range(1, rules.seats + 1), count))


def some_stake(limits: Limits, rng: Random, most: Decimal | None = None) -> Decimal:
    unit = limits.min or Decimal(1)
    ceiling = most or limits.max
    stakes = [unit * n for n in _STAKES_IN_MINIMUMS if ceiling is None or unit * n <= ceiling]
    return rng.choice(stakes or [unit])


def some_pool(rng: Random) -> Decimal:
    return Decimal(rng.randrange(80_000, 400_000, 10))


def usual_marker(table: Table, rules: Settings) -> int:
    """About a deck from the cut plate, or further where the house wants more."""
    return max(cut.least_distance(rules), min(DECK_SIZE, table.shoe.size // 2))


def near_a_limit(limits: Limits, rng: Random) -> Decimal:
    """A stake at the minimum or the maximum, or just either side of one."""
    least, most = limits.min or Decimal(1), limits.max or Decimal(1000)
    return rng.choice((least, most, least / 2, least * 4 / 5, most + least, most - least, most + 1))


def values_adding_to(rng: Random, points: int) -> list[int]:
    """Two values or, where the first two leave room for a draw, three. None is an ace."""
    thirds = [third for third in range(2, 11) if 12 <= points - third <= 16]
    if thirds and (points > 20 or rng.random() < 0.4):
        third = rng.choice(thirds)
        return [*two_values(rng, points - third), third]
    return two_values(rng, points)


def two_values(rng: Random, points: int) -> list[int]:
    """Two card values, neither an ace, that add up to `points` (4 to 20)."""
    first = rng.randint(max(2, points - 10), min(10, points - 2))
    return [first, points - first]

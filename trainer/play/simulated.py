"""A made-up table: a shoe that can be stacked, and players who do as they are cued."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain
from random import Random

from trainer.game import cut
from trainer.game import events as ev
from trainer.game.cards import DECK, DECK_SIZE, Card
from trainer.game.money import Limits, in_whole_chips
from trainer.game.procedure import objection
from trainer.game.settings import Settings
from trainer.game.table import Table

_OF_VALUE = {value: [card for card in DECK if card.value == value] for value in range(1, 11)}
_PLAIN = [card for card in DECK if not (card.is_ace or card.is_ten)]
BACKERS = ("Ana", "Beto", "Carla")
_STAKES_IN_MINIMUMS = (1, 2, 3, 4, 5, 6, 7, 10, 15, 20, 25, 30, 40)


class SimulatedWorld:
    def __init__(self, table: Table, rules: Settings, rng: Random) -> None:
        self._table, self._rules, self._rng = table, rules, rng
        self._out: Counter[Card] = Counter()  # dealt, or stacked to be
        self._stacked: dict[int, deque[Card]] = {}
        self.cues: dict[int, deque[ev.Word]] = {}  # what each seat asks for before it stands
        self.doubles_for: Decimal | None = None  # where that is not the whole stake
        self.declining: set[int] = set()
        self.cuts: deque[int] = deque()

    def stack(self, seat: int, cards: Iterable[int | Card]) -> None:
        """Fix the next cards that go to this seat or to the bank, or just their values.

        A card that can make no blackjack takes the place of one that the shoe has no more of.
        """
        self._out.subtract(self._stacked.get(seat, ()))
        stacked = self._stacked[seat] = deque()
        for wanted in cards:
            stacked.append(self._take(_OF_VALUE[wanted] if isinstance(wanted, int) else [wanted]))

    def card(self, to: ev.Deal | None) -> Card:
        stacked = self._stacked.get(to.seat) if to else None
        return stacked.popleft() if stacked else self._take(DECK)

    def _take(self, cards: Sequence[Card]) -> Card:
        card, decks = self._rng.choice(cards), self._rules.decks
        if self._out[card] >= decks:
            if all(self._out[each] >= decks for each in cards):
                self._return_the_discards()
            kinds = (cards, _PLAIN, DECK)
            left = ([each for each in kind if self._out[each] < decks] for kind in kinds)
            card = self._rng.choice(next(filter(None, left), [card]))
        self._out[card] += 1
        return card

    def _return_the_discards(self) -> None:
        self._out = Counter(chain(self._table.cards(), *self._stacked.values()))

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
            word = cues.popleft()
            return ev.Play(ask.seat, word, ask.hand, self.doubles_for if word == "double" else None)
        stand = ev.Play(ask.seat, "stand", ask.hand)
        refused = objection(self._table, self._rules, stand)
        return ev.Play(ask.seat, "hit", ask.hand) if refused else stand


def some_seats(rules: Settings, rng: Random, least: int, most: int) -> list[int]:
    count = rng.randint(min(least, rules.seats), min(most, rules.seats))
    return sorted(rng.sample(range(1, rules.seats + 1), count))


def stakes_within(limits: Limits, most: Decimal | None = None) -> list[Decimal]:
    unit = limits.min or Decimal(1)
    ceiling = most or limits.max
    stakes = [unit * n for n in _STAKES_IN_MINIMUMS if ceiling is None or unit * n <= ceiling]
    return stakes or [unit]


def some_stake(limits: Limits, rng: Random, most: Decimal | None = None) -> Decimal:
    return rng.choice(stakes_within(limits, most))


def some_part_of(stake: Decimal, limits: Limits, rng: Random) -> Decimal | None:
    """None for a single chip."""
    part = in_whole_chips(stake * rng.randint(2, 4) / 5, limits.chip, "up")
    return part if part < stake else in_whole_chips(stake / 2, limits.chip, "down") or None


def some_pool(limits: Limits, rng: Random) -> Decimal:
    return (limits.jackpot_stake or Decimal(10)) * rng.randrange(8_000, 40_000)


def usual_marker(table: Table, rules: Settings) -> int:
    """About a deck from the cut plate, or further where the house wants more."""
    return max(cut.least_distance(rules), min(DECK_SIZE, table.shoe.size // 2))


def near_a_limit(limits: Limits, rng: Random) -> Decimal:
    """A stake at the minimum or the maximum, or just either side of one."""
    least, most = limits.min or Decimal(1), limits.max or Decimal(1000)
    chip = limits.chip or Decimal(1)
    near = (least, most, least / 2, least * 4 / 5, most + least, most - least, most + 2 * chip)
    return in_whole_chips(rng.choice(near), chip, "down") or least

"""Random houses, and players who ask for anything at all, allowed or not."""

from decimal import Decimal
from typing import get_args

from tests.tables import LIMITS
from trainer.game import events as ev
from trainer.game.cards import DECK
from trainer.game.effects import apply
from trainer.game.settings import NAMES, Settings, contradictions, listed_values
from trainer.game.table import Table
from trainer.play.dealer import submit, work

STAKES = [Decimal(stake) for stake in ("4", "5", "7.50", "25", "100", "400", "600", "1000", "1001")]
WORDS = (*get_args(ev.Word), "hit", "stand", "split", "split")
# Rich in the cards that make pairs, blackjacks and jackpots.
CARDS = [*DECK, *[card for card in DECK if card.rank in "A7K"] * 3]


def random_settings(random):
    while True:
        rules = Settings(**{name: random.choice(listed_values(name)) for name in NAMES})
        if not any(contradictions(rules)):
            return rules


class RandomTable:
    """The world in which the dealer works. `drawn` has the cards that left the shoe this round."""

    def __init__(self, rules, random):
        self.rules, self.random = rules, random
        self.table, self.drawn = Table(LIMITS), []
        apply(self.table, ev.TakeSeats(frozenset(self._some_seats())))
        apply(self.table, ev.NewShoe(rules.decks))

    def a_round(self):
        """Each moment is yielded before it takes effect."""
        self.drawn = []
        yield from self._submit(self._arrivals())
        yield from work(self.table, self.rules, self, until=ev.Deal)
        yield from self._submit(self._bets())
        yield from work(self.table, self.rules, self)

    def card(self, to):
        self.drawn.append(self.random.choice(CARDS))
        return self.drawn[-1]

    def marker(self):
        return self.random.randrange(max(1, 52 * self.rules.marker_decks), self.table.shoe.size)

    def reactions(self, chore):
        random = self.random
        if isinstance(chore, ev.OfferCut):
            if isinstance(chore.to, int) and random.random() < 0.5:
                yield ev.DeclineCut(chore.to)
            else:
                yield ev.Cut(chore.to, random.randrange(self.table.shoe.size + 9))
        elif isinstance(chore, ev.Ask):
            if random.random() < 0.05:
                yield ev.Conduct(chore.seat, random.choice(get_args(ev.Act)))
                yield ev.ChangeBet(chore.seat, random.choice(STAKES))
            amount = random.choice((None, None, Decimal(5)))
            yield ev.Play(chore.seat, random.choice(WORDS), chore.hand, amount)
        elif isinstance(chore, ev.OfferInsurance):
            yield from self._cover()

    def _submit(self, events):
        for event in events:
            yield from submit(self.table, self.rules, event)

    def _some_seats(self):
        return self.random.sample(range(1, self.rules.seats + 2), min(3, self.rules.seats))

    def _arrivals(self):
        yield ev.SetPool(Decimal(self.random.randrange(10**7)) / 100)
        if self.random.random() < 0.2:
            yield ev.ChangeDealer()
            yield ev.ComeBack(self.random.choice([1, *self.table.away]))

    def _bets(self):
        random, seats = self.random, self._some_seats()
        for seat in seats:
            yield ev.Bet(seat, random.choice(STAKES), random.random() < 0.2, random.random() < 0.05)
        for seat in seats:
            if random.random() < 0.5:
                yield ev.BetJackpot(seat, LIMITS.jackpot_stake)
            for who in random.sample(["Ana", *map(str, seats)], random.randrange(3)):
                yield ev.BetBehind(seat, who, random.choice(STAKES), random.random() < 0.9)

    def _cover(self):
        for hand in list(self.table.hands()):
            if self.random.random() < 0.5:
                yield ev.Play(hand.seat, "even-money", hand.number)
            for wager in hand.unsettled("hand"):
                amount = wager.opening / self.random.choice((1, 2, 2))
                yield ev.Insure(hand.seat, amount, hand.number, wager.who)

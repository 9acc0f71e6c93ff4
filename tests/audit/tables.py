"""Faultless dealing from a real shoe, for players who ask for anything at all."""

from decimal import Decimal
from typing import get_args

from trainer.audit.auditor import audit
from trainer.audit.rows import rows_of
from trainer.audit.state import copied
from trainer.game import cut
from trainer.game import events as ev
from trainer.game.cards import DECK
from trainer.game.effects import apply
from trainer.game.insurance import in_full
from trainer.game.table import Table
from trainer.play.dealer import submit, work
from trainer.play.simulated import some_part_of, some_stake

WORDS = (*get_args(ev.Word), "hit", "hit", "stand", "stand", "stand", "split", "split")


class Casino:
    def __init__(self, book, rng):
        self.book, self.rules, self.rng = book, book.settings, rng
        self.table, self.shoe, self.events = Table(), [], []

    def a_round(self):
        """The table before it, and its events."""
        start, self.events = copied(self.table), []
        if self.table.shoe.decks is None:
            self._note(ev.SetLimits(self.book.limits))
        if len(self.shoe) < 60 or self.table.shoe.marker_is_out:
            self._note(ev.TakeSeats(frozenset(self._seats())))
            self._note(ev.NewShoe(self.rules.decks))
            self.shoe = self.rng.sample(DECK * self.rules.decks, 52 * self.rules.decks)
            if self.rng.random() < 0.5:  # rich in pairs, blackjacks and jackpots
                self.shoe.sort(key=lambda card: self.rng.random() + (card.rank in "A7K") / 3)
        if self.rules.jackpot:
            self._note(ev.SetPool(self.book.chips[0] * self.rng.randrange(10**4, 10**6)))
        if self.rng.random() < 0.2:
            self._note(ev.ChangeDealer())
            self._submit(ev.ComeBack(seat) for seat in list(self.table.away)[:1])
        self._hear(work(self.table, self.rules, self, until=ev.Deal))
        while not self.table.boxes:
            self._submit(self._bets())
        self._submit(self._bets())
        self._hear(work(self.table, self.rules, self))
        return start, self.events

    def rounds(self, count):
        return [event for _ in range(count) for event in self.a_round()[1]]

    def card(self, to):
        return self.shoe.pop()

    def marker(self):
        return self.rng.randrange(cut.least_distance(self.rules), self.table.shoe.size)

    def reactions(self, chore):
        rng = self.rng
        if isinstance(chore, ev.OfferCut):
            if isinstance(chore.to, int) and rng.random() < 0.5:
                yield ev.DeclineCut(chore.to)
            else:
                yield ev.Cut(chore.to, rng.randrange(self.table.shoe.size))
        elif isinstance(chore, ev.Ask):
            word = rng.choice(WORDS if len(self.shoe) > 25 else ("stand", "stand", "hit"))
            stake = self.table.hand(chore.seat, chore.hand).wagers[0].opening
            less = word == "double" and rng.random() < 0.3
            amount = some_part_of(stake, self.table.limits, rng) if less else None
            yield ev.Play(chore.seat, word, chore.hand, amount)
        elif isinstance(chore, ev.OfferInsurance):
            for hand in list(self.table.hands()):
                if rng.random() < 0.5:
                    yield ev.Play(hand.seat, "even-money", hand.number)
                for wager in hand.unsettled("hand"):
                    if rng.random() < 0.6:
                        amount = in_full(self.table, self.rules, wager.opening)
                        yield ev.Insure(hand.seat, amount, hand.number, wager.who)

    def _note(self, event):
        self.events.append(event)
        apply(self.table, event)

    def _hear(self, moments):
        self.events.extend(moment.event for moment in moments if not moment.refusal)

    def _submit(self, events):
        for event in events:
            self._hear(submit(self.table, self.rules, event))

    def _seats(self):
        most = min(self.rules.seats, 2 if self.rules.decks == 1 else 4)
        return self.rng.sample(range(1, self.rules.seats + 1), self.rng.randint(1, most))

    def _bets(self):
        rng, limits, seats = self.rng, self.book.limits, self._seats()
        for seat in seats:
            yield ev.Bet(seat, some_stake(limits, rng), rng.random() < 0.2, rng.random() < 0.05)
        for seat in seats:
            if rng.random() < 0.5:
                yield ev.BetJackpot(seat, limits.jackpot_stake or Decimal(10))
            if (box := self.table.boxes.get(seat)) and rng.random() < 0.4:
                amount = rng.choice((box.hands[0].wagers[0].opening, limits.min))
                yield ev.BetBehind(seat, rng.choice(("Ana", *map(str, seats))), amount)


def findings_in(rows, book):
    return [finding for finished in audit(rows, book) for finding in finished.findings]


def findings_of(events, book):
    return findings_in(rows_of(events), book)

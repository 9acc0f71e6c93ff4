"""Seven-seat rounds a second, beside the `blackjack21` package. Players draw to 16."""

from decimal import Decimal
from itertools import cycle

import blackjack21

from benchmarks.timing import seconds
from trainer.files.rulebooks import shipped
from trainer.game import events as ev
from trainer.game.cards import DECK
from trainer.game.table import Table
from trainer.play.dealer import submit, work

ROUNDS = 5000
SEATS = range(1, 8)


class Players:
    def __init__(self, table, rng):
        self.table, self.cards = table, cycle(rng.choices(DECK, k=10_000))

    def card(self, to):
        return next(self.cards)

    def reactions(self, chore):
        if type(chore) is not ev.Ask:
            return ()
        points = self.table.hand(chore.seat, chore.hand).total.points
        return (ev.Play(chore.seat, "hit" if points < 17 else "stand", chore.hand),)


def ours(rng):
    book = shipped("progressive")
    table = Table(book.limits)
    players = Players(table, rng)
    for _ in range(ROUNDS):
        for seat in SEATS:
            list(submit(table, book.settings, ev.Bet(seat, Decimal(25))))
        list(work(table, book.settings, players))


def theirs():
    deck = blackjack21.Deck(blackjack21.DEFAULT_SUITS, count=6)
    players = [(f"seat {seat}", 25) for seat in SEATS]
    table = blackjack21.Table(players, deck, on_round_reset=blackjack21.shoe_reset_hook(deck))
    for _ in range(ROUNDS):
        table.start_game()
        while hand := table.current_hand:
            table.hit() if hand.total < 17 else table.stand()


def run(rng):
    turns = [(seconds(lambda: ours(rng)), seconds(theirs)) for _ in range(3)]
    own, peer = (ROUNDS / min(times) for times in zip(*turns, strict=True))
    yield "rounds a second, each step with its clause", f"{own:,.0f}"
    yield "blackjack21, with no steps or money", f"{peer:,.0f} (ours is {own / peer:.2f} of it)"

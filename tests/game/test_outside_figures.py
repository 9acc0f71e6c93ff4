"""Published figures, reached by exact count with the engine making every decision."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from tests.tables import EUROPEAN, PROGRESSIVE, but, card
from trainer.game import events as ev
from trainer.game.cards import DECK
from trainer.game.effects import apply
from trainer.game.procedure import due
from trainer.game.table import Table

SIX_DECKS = dict.fromkeys("A23456789", 24) | {"T": 96}
FINAL_HANDS = (17, 18, 19, 20, 21, "blackjack", "bust")


def table_after(*events):
    table = Table()
    for event in (ev.Bet(1, Decimal(100)), *events):
        apply(table, event)
    return table


def final_hand_chances(rules):
    standing = (ev.Deal(1, card=card("T")), ev.Deal(1, card=card("8")), ev.Play(1, "stand"))

    @cache
    def chances(held):
        table = table_after(*standing, *(ev.Deal(ev.BANK, card=card(rank)) for rank in held))
        (step,) = due(table, rules)
        if isinstance(step.chore, ev.Stop):
            bank = table.bank
            final = "blackjack" if bank.blackjack else bank.total.points
            return {"bust" if step.chore.bust else final: 1}
        assert step.chore == ev.Deal(ev.BANK)
        found = Counter()
        for rank, copies in SIX_DECKS.items():
            chance = Fraction(copies - held.count(rank), 312 - len(held))
            for final, share in chances(tuple(sorted((*held, rank)))).items():
                found[final] += chance * share
        return found

    return chances(())


@pytest.mark.parametrize(
    ("draws_soft_17", "published"),
    [
        (False, ".145245 .139258 .133685 .179527 .072874 .047489 .281921"),
        (True, ".133459 .141205 .135682 .181531 .074874 .047489 .285760"),
    ],
)
def test_the_banks_final_hands_from_six_decks(draws_soft_17, published):
    chances = final_hand_chances(but(EUROPEAN, bank_draws_soft_17=draws_soft_17))
    assert sum(chances[final] for final in FINAL_HANDS) == 1
    assert [round(chances[final], 6) for final in FINAL_HANDS] == [
        Fraction(figure) for figure in published.split()
    ]


def prize_for(three_cards):
    table = table_after(
        ev.SetPool(Decimal(1_000_000)),
        ev.BetJackpot(1, Decimal(10)),
        *(ev.Deal(1, card=each) for each in three_cards),
        *(ev.Deal(ev.BANK, card=card(rank)) for rank in "T9"),
        ev.Stop(ev.BANK),
    )
    return sum(
        step.chore.amount for step in due(table, PROGRESSIVE) if step.chore.wager == "jackpot"
    )


def test_the_super_sevens_counts_for_three_cards_from_six_decks():
    # Each seven stands for its six copies, and one card of every other rank for all 24.
    copies = {each: 6 for each in DECK if each.rank == "7"}
    copies |= {each: 24 for each in DECK if each.rank != "7" and each.suit == "h"}
    ways = Counter()
    for three in product(copies, repeat=3):
        first, second, third = (
            copies[each] - three[:n].count(each) for n, each in enumerate(three)
        )
        ways[prize_for(three)] += first * second * third
    assert ways.total() == 30_079_920
    del ways[0]
    assert ways == {1_000_000: 480, 100_000: 11_664, 5000: 34_560, 1000: 124_416}

"""A wager that no card can change need not wait its turn. Any other must."""

import pytest

from tests.tables import (
    EUROPEAN,
    PROGRESSIVE,
    asked,
    betting,
    but,
    card,
    dealt,
    insure,
    pay,
    take,
)
from trainer.game import events as ev
from trainer.game.settling import if_it_wins

DRAW = [ev.Deal(ev.BANK)]


def test_a_blackjack_may_be_paid_once_the_deal_is_over_if_the_bank_cannot_have_one():
    assert not betting(PROGRESSIVE, 100, 100).play("A 5 9 K").allows(pay(1, 150))
    at = dealt(PROGRESSIVE, "A K", "T 5", "T 6", bank="9 8")
    assert at.allows(pay(1, 150))
    assert at.play("stand").allows(pay(1, 150))


@pytest.mark.parametrize("shown", "AK")
def test_a_blackjack_waits_while_the_bank_may_have_one(shown):
    assert not asked(PROGRESSIVE, "A K", "T 5", bank=f"{shown} 8").allows(pay(1, 150))


def test_a_bust_that_was_passed_over_may_be_taken_at_any_time():
    at = asked(PROGRESSIVE, "T 6", "T 5").play("hit K").blunder(ev.Ask(2))
    assert at.chores == [ev.Ask(2)]
    assert at.allows(take(1, 100))


@pytest.mark.parametrize(("rules", "unseen"), [(PROGRESSIVE, ""), (EUROPEAN, "5")])
def test_insurance_may_be_taken_as_soon_as_the_banks_second_card_is_seen(rules, unseen):
    lost = take(1, 50, wager="insurance")
    at = dealt(rules, "T 9", bank="A 5").do(insure(1, 50)).play("stand")
    assert not at.allows(lost)
    assert at.play(unseen).until(ev.Deal).do(lost).chores == DRAW


def test_a_blackjack_paid_or_a_bust_taken_early_does_not_end_the_banks_draw():
    at = asked(PROGRESSIVE, "A K", "T 6", "T 8", bank="9 5").play("hit K").blunder(ev.Ask(3))
    assert at.play("stand").until(ev.Deal).do(pay(1, 150), take(2, 100)).chores == DRAW


def test_even_money_wrongly_given_and_paid_late_does_not_end_the_banks_draw():
    at = dealt(but(PROGRESSIVE, even_money=True), "K Q", "T 8", bank="A 5")
    at.blunder(ev.Play(1, "even-money")).blunder(ev.Ask(2)).play("stand").until(ev.Deal)
    assert at.blunder(pay(1, 100)).chores == DRAW


def test_a_dealer_who_pays_against_the_banks_16_has_stood_on_it():
    at = asked(PROGRESSIVE, "T 7", "T 8", bank="T 6").play("stand stand").until(ev.Deal)
    assert at.blunder(pay(2, 100)).chores == [pay(1, 100)]


@pytest.mark.parametrize(("rules", "chore"), [(PROGRESSIVE, ev.Reveal), (EUROPEAN, ev.Deal)])
def test_a_hand_paid_before_the_banks_second_card_is_seen_leaves_the_bank_to_play(rules, chore):
    at = asked(rules, "T 7", "T 8", bank="T 6").play("stand stand")
    assert at.blunder(pay(2, 100)).chores == [chore(ev.BANK)]


def test_a_bust_may_be_taken_though_the_bank_missed_its_hole_card():
    at = betting(PROGRESSIVE, 100).play("T 9 6").blunder(ev.Deal(1, card=card("K")))
    assert at.do(take(1, 100)).net() == -100


@pytest.mark.parametrize(("cards", "won"), [("", 100), ("T K 2 A", 100), ("A K K A", 150)])
def test_an_undecided_hand_stands_to_win_its_odds(cards, won):
    at = betting(PROGRESSIVE, 100).play(cards)
    held = at.table.hand(1)
    assert if_it_wins(at.table, at.rules, held, held.wagers[0]).chore == pay(1, won)

"""A mistake is applied as it happened, and play goes on from what is really on the table."""

from decimal import Decimal

import pytest

from tests.tables import (
    EUROPEAN,
    PROGRESSIVE,
    Position,
    asked,
    behind,
    bet,
    betting,
    but,
    card,
    dealt,
    pay,
    take,
)
from trainer.game import events as ev
from trainer.game.effects import ImpossibleEventError, apply


def test_a_skipped_part_of_the_ritual_does_not_fall_due_again():
    at = Position(EUROPEAN).do(ev.NewShoe(6)).blunder(ev.Wash())
    assert at.chores == [ev.Shuffle(None)]


def test_a_missed_burn_does_not_fall_due_again():
    at = Position(PROGRESSIVE).do(ev.NewShoe(6, ready=True), bet(1))
    at.blunder(ev.Deal(1, card=card("T")))
    assert at.play("9 T 8 stand").clear().due == []


def test_a_box_that_was_passed_over_gets_the_next_card():
    assert betting(EUROPEAN, 10, 10).blunder(ev.Deal(2, card=card("5"))).chores == [ev.Deal(1)]


def test_a_bet_over_the_maximum_that_was_accepted_is_played_and_paid():
    at = Position(PROGRESSIVE).blunder(bet(1, 2000)).deal("T 9", bank="T 8")
    assert at.finish("stand").net() == 2000


def test_a_forbidden_double_gets_its_card_and_both_stakes_play():
    assert asked(EUROPEAN, "5 3").blunder(ev.Play(1, "double")).finish("T 8").net() == 200


def test_a_bet_accepted_twice_is_settled_as_one():
    at = betting(EUROPEAN, 10).do(behind(1, "Ana", 10)).blunder(behind(1, "Ana", 5))
    assert at.deal("T 9", bank="T").finish("stand 8").net(who="Ana") == 15


def test_a_hand_split_after_its_stake_was_taken_leaves_a_second_hand_in_play():
    at = asked(PROGRESSIVE, "8 8", "T 9").play("hit K").do(take(1, 100))
    assert at.blunder(ev.Play(1, "split")).chores == [ev.Deal(1, 2)]


def test_a_bet_accepted_on_a_box_in_play_leaves_its_cards_there():
    at = asked(PROGRESSIVE, "T 9").blunder(bet(1, 300)).finish("stand")
    assert (at.hands(), at.net()) == (["T 9"], 300)


def test_an_absent_players_pair_that_was_split_is_played_out_hand_by_hand():
    at = Position(PROGRESSIVE).do(bet(1, absent=True)).deal("8 8", bank="9 8")
    assert at.blunder(ev.Play(1, "split")).finish("T 2 9").hands() == ["8 T", "8 2 9"]


def test_a_bank_that_drew_on_17_is_settled_on_the_cards_that_it_holds():
    at = asked(PROGRESSIVE, "T 9", bank="T 7").play("stand").until(ev.Stop)
    assert at.blunder(ev.Deal(ev.BANK, card=card("3"))).finish().net() == -100


def test_a_bank_that_stood_on_16_is_settled_on_16():
    at = asked(PROGRESSIVE, "T 6", bank="T 6").play("stand").until(ev.Deal)
    assert at.blunder(ev.Stop(ev.BANK)).finish().net() == 0


def test_a_wrong_payment_stands_and_the_next_box_is_due():
    at = dealt(PROGRESSIVE, "A K", "A Q", bank="9 8").until(ev.Settle).blunder(pay(2, 100))
    assert at.chores == [pay(1, 150)]
    assert at.net(2) == 100


def test_a_bust_left_on_the_table_is_one_mistake_and_is_taken_at_the_end():
    at = asked(PROGRESSIVE, "T 9", "T 6", bank="T 6").play("stand hit K")
    assert at.blunder(ev.Reveal(ev.BANK)).chores == [ev.Deal(ev.BANK)]
    assert at.play("2").until(ev.Settle).chores == [take(2, 100)]


def test_chips_dealt_to_in_a_house_with_no_absent_rule_do_not_ride_on():
    at = Position(EUROPEAN).blunder(bet(1, absent=True)).deal("T 9", bank="T")
    at.play("8").until(ev.Settle).do(pay(1, 100))
    assert at.due == [(ev.HandBack(1, Decimal(200)), "absent.play")]


@pytest.mark.parametrize(
    "event",
    [
        ev.Deal(2, card=card("5")),
        ev.Deal(1, hand=2, card=card("5")),
        ev.Deal(1),
        pay(1, 10, wager="insurance"),
        ev.Play(ev.BANK, "split"),
        ev.ChangeBet(ev.BANK, Decimal(5)),
        bet(ev.BANK),
    ],
)
def test_an_event_about_something_that_is_not_there_cannot_be_applied(event):
    with pytest.raises(ImpossibleEventError):
        apply(asked(PROGRESSIVE, "T 9").table, event)


def test_insurance_that_was_not_offered_is_closed_once_a_box_is_asked_or_given_a_card():
    for slip in (ev.Ask(1), ev.Deal(1, card=card("2"))):
        assert dealt(EUROPEAN, "T 5", bank="A").blunder(slip).chores == [ev.Ask(1)]


def test_asking_a_hand_that_has_one_card_skips_nothing():
    assert betting(EUROPEAN, 10).play("T").blunder(ev.Ask(1)).chores == [ev.Deal(ev.BANK)]
    at = asked(PROGRESSIVE, "8 8").play("split 7 hit K").blunder(ev.Ask(1, 2))
    assert at.chores == [take(1, 100)]


def test_a_box_left_with_one_card_gets_its_second_when_its_turn_comes():
    at = betting(EUROPEAN, 10, 10).play("T T 9 8").blunder(ev.Ask(1))
    assert at.play("stand").due == [(ev.Deal(2), "deal.order")]


def test_a_bank_that_draws_before_the_boxes_have_played_ends_their_turns():
    at = asked(PROGRESSIVE, "T 5", bank="T 2").blunder(ev.Deal(ev.BANK, card=card("5")))
    assert at.chores == [ev.Reveal(ev.BANK)]


def test_a_second_double_that_was_accepted_puts_a_third_stake_in_play():
    at = asked(PROGRESSIVE, "2 3").play("double 4").blunder(ev.Play(1, "double"))
    assert at.finish("T").net() == 300


def test_a_card_dealt_face_down_by_mistake_is_turned_by_the_split():
    at = betting(EUROPEAN, 100).play("8 9").blunder(ev.Deal(1, down=True, card=card("8")))
    at.play("split T stand T stand 8").until(ev.Stop).do(ev.Stop(ev.BANK))
    assert set(at.chores) == {pay(1, 100), pay(1, 100, hand=2)}


@pytest.mark.parametrize(
    ("amounts", "nets"), [([30], (60, 14)), ([12], (42, 7)), ([24, 24], (78, 17))]
)
def test_a_double_is_applied_for_what_was_put_up_whatever_the_chips(amounts, nets):
    at = betting(EUROPEAN, 30, chip=5).do(behind(1, "Ana", 7)).deal("6 5", bank="9")
    for amount in amounts:
        apply(at.table, ev.Play(1, "double", amount=Decimal(amount)))
    at.finish("T 8")
    assert (at.net(), at.net(who="Ana")) == nets


@pytest.mark.parametrize("order", ["hand-by-hand", "second-cards-first"])
def test_a_box_that_was_let_stand_on_one_card_gets_no_second(order):
    at = betting(but(EUROPEAN, split_order=order), 10).play("T 9").blunder(ev.Play(1, "stand"))
    assert at.chores == [ev.Deal(ev.BANK)]

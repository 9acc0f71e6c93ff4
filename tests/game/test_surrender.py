from decimal import Decimal

import pytest

from tests.tables import EUROPEAN, HOUSE_RULES, PROGRESSIVE, asked, but, push, take
from trainer.game import events as ev
from trainer.game.settling import may_take_a_part

SURRENDER = ev.Play(1, "surrender")
LATE = but(PROGRESSIVE, surrender="late")


@pytest.mark.parametrize("rules", HOUSE_RULES.values(), ids=HOUSE_RULES)
def test_no_shipped_house_has_surrender(rules):
    assert asked(rules, "T 6").refuses(SURRENDER) == ("play.surrender", "not-offered")


def test_a_surrender_costs_half_at_once_where_the_bank_can_have_no_blackjack():
    assert asked(LATE, "T 6").play("surrender").due == [(take(1, 50), "play.surrender")]


@pytest.mark.parametrize(("hole", "net"), [("A", -100), ("5", -50)])
def test_a_late_surrender_does_not_escape_a_blackjack(hole, net):
    assert asked(LATE, "T 6", bank=f"K {hole}").finish("surrender").net() == net
    no_hole_card = but(EUROPEAN, surrender="late")
    assert asked(no_hole_card, "T 6", bank="K").finish(f"surrender {hole}").net() == net


def test_the_bank_still_draws_for_the_others_when_the_last_box_surrenders():
    at = asked(LATE, "T 8", "T 6", bank="K 5").finish("stand surrender 5")
    assert (at.bank, at.net(1), at.net(2)) == ("K 5 5", -100, -50)


def test_a_surrender_taken_too_early_does_not_end_the_banks_draw():
    at = asked(LATE, "T 6", "T 8", bank="K 5").play("surrender stand").do(ev.Reveal(ev.BANK))
    assert at.blunder(take(1, 50)).chores == [ev.Deal(ev.BANK)]


@pytest.mark.parametrize(
    ("script", "code"), [("hit 2", "only-on-two-cards"), ("split 8", "not-after-a-split")]
)
def test_only_the_first_two_cards_surrender(script, code):
    assert asked(LATE, "8 8").play(script).refuses(SURRENDER) == ("play.surrender", code)


@pytest.mark.parametrize(("rounding", "net"), [("down", "-4"), ("up", "-3.50")])
def test_the_half_that_is_kept_is_rounded_to_the_chip(rounding, net):
    at = asked(but(LATE, odd_amounts=rounding), "T 6", stake="7.50")
    assert at.finish("surrender").net() == Decimal(net)


def test_a_single_chip_whose_half_is_rounded_up_is_kept_whole():
    at = asked(but(LATE, odd_amounts="up"), "T 6", stake=5, chip=5)
    assert at.play("surrender").chores == [push(1)]


def test_part_of_a_stake_is_lost_by_surrender_or_where_a_blackjack_spares_doubles():
    table = asked(PROGRESSIVE, "T 6").table
    assert not may_take_a_part(table, PROGRESSIVE)
    assert may_take_a_part(table, LATE)
    assert may_take_a_part(table, but(PROGRESSIVE, bank_blackjack_takes_doubles=False))
    assert may_take_a_part(asked(PROGRESSIVE, "T 6").blunder(SURRENDER).table, PROGRESSIVE)


def test_part_of_a_doubled_split_hand_is_lost_where_a_blackjack_spares_splits():
    spares = but(PROGRESSIVE, bank_blackjack_takes_splits=False)
    forbids = but(spares, double_after_split=False)
    split = asked(forbids, "5 5").play("split 6")
    assert may_take_a_part(split.table, spares)
    assert not may_take_a_part(split.table, forbids)
    assert not may_take_a_part(asked(forbids, "5 6").play("double").table, forbids)
    assert may_take_a_part(split.blunder(ev.Play(1, "double")).table, forbids)

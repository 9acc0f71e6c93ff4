from decimal import Decimal

import pytest

from tests.tables import EUROPEAN, HOUSE_RULES, PROGRESSIVE, Position, behind, bet, betting, but
from trainer.game import events as ev
from trainer.game.money import Limits


@pytest.mark.parametrize("rules", HOUSE_RULES.values(), ids=HOUSE_RULES)
@pytest.mark.parametrize(
    ("amount", "refusal"),
    [
        ("4.50", ("bets.limits", "under-the-minimum")),
        ("5", None),
        ("1000", None),
        ("1000.50", ("bets.limits", "over-the-maximum")),
    ],
)
def test_a_bet_lies_between_the_limits_both_included(rules, amount, refusal):
    assert Position(rules).refuses(bet(1, amount)) == refusal


def test_a_limit_that_is_unknown_is_not_checked():
    at = Position(EUROPEAN, min=None, max=None)
    assert at.allows(bet(1, 1))
    assert at.allows(bet(1, 10**6))


@pytest.mark.parametrize("seats", [1, 7, 9])
def test_the_seats_run_from_1_to_the_houses_number(seats):
    at = Position(but(EUROPEAN, seats=seats))
    assert [seat for seat in range(11) if at.allows(bet(seat))] == list(range(1, seats + 1))
    assert at.refuses(bet(seats + 1)) == ("bets.seats", "no-such-seat")


def test_a_box_has_one_holder():
    assert betting(EUROPEAN, 10).refuses(bet(1)) == ("bets.seats", "box-is-taken")


def test_a_bet_may_be_changed_or_taken_back_before_the_first_card():
    at = betting(EUROPEAN, 10, 10).do(ev.ChangeBet(1, Decimal(0)), ev.ChangeBet(2, Decimal(40)))
    assert at.refuses(ev.ChangeBet(2, Decimal(1001)))[0] == "bets.limits"
    assert at.deal("T 9", bank="T").finish("stand 8").net(2) == 40


@pytest.mark.parametrize(
    "late",
    [
        bet(3),
        ev.ChangeBet(2, Decimal(20)),
        ev.ChangeBet(2, Decimal(0)),
        behind(2, 1, 10),
        ev.BetJackpot(2, Decimal(10)),
    ],
)
def test_no_bet_is_added_changed_or_removed_once_the_first_card_is_out(late):
    at = betting(PROGRESSIVE, 10, 10)
    assert at.allows(late)
    assert at.play("5").refuses(late) == ("bets.placing", "bets-are-closed")


def test_new_limits_bind_the_next_bet():
    at = Position(EUROPEAN).do(ev.SetLimits(Limits(Decimal(50), Decimal(2000))))
    assert not at.allows(bet(1, 25))
    assert at.allows(bet(1, 2000))


def test_boxes_are_dealt_to_in_seat_order_whoever_bet_first():
    at = Position(EUROPEAN).do(bet(5), bet(2))
    assert at.chores == [ev.Deal(2)]

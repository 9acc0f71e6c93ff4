from decimal import Decimal

import pytest

from tests.tables import (
    DOUBLE_ELEVEN,
    EUROPEAN,
    PROGRESSIVE,
    Position,
    bet,
    betting,
    but,
    card,
    dealt,
    pay,
)
from trainer.game import events as ev
from trainer.game.sevens import may_draw_one_that_counts


def jackpot(seat=1, amount=10):
    return ev.BetJackpot(seat, Decimal(amount))


def playing(*boxes, pool="250000", bank="T 9", **changes):
    at = betting(but(PROGRESSIVE, **changes), *[100] * len(boxes))
    at.do(*(jackpot(seat) for seat in at.table.boxes))
    if pool:
        at.do(ev.SetPool(Decimal(pool)))
    return at.deal(*boxes, bank=bank)


def prize(at, seat=1):
    return at.table.hand(seat).wager("jackpot").moved


@pytest.mark.parametrize("rules", [EUROPEAN, DOUBLE_ELEVEN])
def test_the_other_houses_have_no_jackpot(rules):
    assert betting(rules, 100).refuses(jackpot()) == ("sevens.bet", "not-offered")


def test_the_jackpot_bet_is_one_fixed_stake_beside_a_bet_on_the_box():
    at = betting(PROGRESSIVE, 100)
    assert at.refuses(jackpot(seat=2)) == ("sevens.bet", "no-bet-on-the-box")
    assert at.refuses(jackpot(amount=20)) == ("sevens.bet", "must-be-exactly")
    assert at.do(jackpot()).refuses(jackpot()) == ("sevens.bet", "already-placed")


def test_sevens_win_nothing_without_the_jackpot_bet():
    assert dealt(PROGRESSIVE, "7h 7h", bank="T 9").finish("hit 7h").net() == 100


@pytest.mark.parametrize(
    ("hand", "script", "won"),
    [
        ("7h 7h", "hit 7h", 250_000),
        ("7h 7h", "hit 7d", 25_000),
        ("7h 7s", "hit 7s", 25_000),
        ("7h 7h", "stand", 5000),
        ("7h 7d", "stand", 1000),
        ("7h 7h", "hit K", 5000),
        ("7h 7h", "double 7h", 250_000),
        ("7h 7s", "split 7d stand T stand", 25_000),
        ("7h 7h", "split T stand 7h stand", 5000),
        ("7h 5c", "hit 7h stand", 0),
        ("5c 7h", "hit 7h stand", 0),
    ],
)
def test_the_highest_line_pays_for_a_run_of_sevens_from_the_first_card(hand, script, won):
    assert prize(playing(hand).finish(script)) == won


@pytest.mark.parametrize(("hand", "net"), [("7h 7d", 1000 - 100 - 10), ("K Q", 100 - 10)])
def test_the_prize_is_paid_on_a_losing_hand_and_the_stake_is_never_returned(hand, net):
    assert playing(hand).finish("stand").net() == net


def test_the_prize_is_paid_against_the_banks_blackjack():
    at = playing("7h 7d", bank="K A").finish("stand")
    assert at.clause_of[pay(1, 1000, wager="jackpot")] == "sevens.prizes"


@pytest.mark.parametrize(
    ("hand", "script", "won"),
    [
        ("5c 7h", "hit 7h stand", 5000),
        ("7h 5c", "hit 7h stand", 0),
        ("2c 3c", "hit 7h hit 7h stand", 0),
    ],
)
def test_a_house_may_pay_a_run_that_starts_at_the_second_card(hand, script, won):
    assert prize(playing(hand, sevens_start="anywhere").finish(script)) == won


def test_a_house_may_pay_nothing_on_a_bust():
    assert prize(playing("7h 7h", sevens_on_bust=False).finish("hit K")) == 0


def test_two_pool_prizes_are_paid_in_settling_order_each_from_what_is_left():
    at = playing("7h 7h", "7c 7d", "7s 7s").finish("hit 7h hit 7s stand")
    assert [prize(at, seat) for seat in (3, 2, 1)] == [5000, 25_000, 225_000]
    assert at.table.pool == 0


def test_a_share_of_the_pool_is_rounded_to_the_chip():
    assert prize(playing("7h 7d", pool="81234.50").finish("hit 7s")) == 8123


@pytest.mark.parametrize(("hand", "pool"), [("7 7", "250000"), ("7h 7h", None)])
def test_a_prize_that_hangs_on_an_unknown_suit_or_pool_is_not_checked(hand, pool):
    at = playing(hand, pool=pool).play("hit 7h").until(ev.Settle)
    assert at.allows(pay(1, 123, wager="jackpot"))


def test_a_house_may_round_a_share_of_the_pool_up():
    at = playing("7h 7d", pool="81234.50", odd_amounts="up")
    assert prize(at.finish("hit 7s")) == Decimal("8123.50")


def test_a_fourth_seven_changes_nothing():
    at = playing("7h 7h").finish("split 7h stand 7d stand")
    assert (prize(at), at.table.pool) == (250_000, 0)
    assert prize(playing("5c 7h", sevens_start="anywhere").finish("hit 7h hit 7h")) == 5000


def test_a_box_that_was_left_with_one_card_wins_no_prize():
    at = betting(PROGRESSIVE, 100).do(jackpot()).play("7h T").blunder(ev.Stop(ev.BANK))
    assert prize(at.finish()) == 0


def test_a_prize_may_change_until_the_holder_has_spoken_or_has_three_cards():
    def may_change(at):
        return may_draw_one_that_counts(at.table, at.table.boxes[1])

    assert may_change(playing("7 7"))
    assert not may_change(playing("7 7").play("stand"))
    assert not may_change(playing("7 7").blunder(ev.Deal(1, card=card("2"))))
    assert not may_change(playing("7 7").blunder(ev.Reveal(ev.BANK)))
    away = Position(PROGRESSIVE).do(bet(1, absent=True)).deal("7 7", bank="T 9")
    assert not may_change(away)

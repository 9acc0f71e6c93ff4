from decimal import Decimal

import pytest

from tests.tables import (
    DOUBLE_ELEVEN,
    EUROPEAN,
    HOUSE_RULES,
    PROGRESSIVE,
    asked,
    but,
    dealt,
    insure,
    pay,
    push,
    take,
)
from trainer.game import events as ev
from trainer.game.settling import owed

FIRST_STAKE_ONLY = {"bank_blackjack_takes_splits": False, "bank_blackjack_takes_doubles": False}


def owed_on(at, kind="hand"):
    hand = at.table.hand(1)
    step = owed(at.table, at.rules, hand, hand.wager(kind))
    return step and (step.chore, step.clause)


@pytest.mark.parametrize("rules", HOUSE_RULES.values(), ids=HOUSE_RULES)
@pytest.mark.parametrize(
    ("hand", "script", "bank", "settlement", "clause"),
    [
        ("T 9", "stand", "T 8", pay(1, 100), "pay.result"),
        ("T 8", "stand", "T 8", push(1), "pay.result"),
        ("A 7", "stand", "T 8", push(1), "pay.result"),
        ("T 7", "stand", "T 8", take(1, 100), "pay.result"),
        ("T 2", "stand", "T 6 6", pay(1, 100), "pay.result"),
        ("T 6", "hit 5", "T 6 5", push(1), "pay.result"),
        ("T 6", "hit 5", "T 8", pay(1, 100), "pay.result"),
        ("K A", "", "T 8", pay(1, 150), "pay.blackjack"),
        ("K A", "", "T A", push(1), "pay.blackjack"),
        ("T 6", "hit 5", "T A", take(1, 100), "pay.bank-blackjack"),
        ("6 5", "double T", "T A", take(1, 200), "pay.bank-blackjack"),
    ],
)
def test_each_result_is_settled_under_its_clause(rules, hand, script, bank, settlement, clause):
    still_to_draw = " ".join(bank.split()[1 + rules.hole_card :])
    at = dealt(rules, hand, bank=bank).play(f"{script} {still_to_draw}").until(ev.Settle)
    assert at.due == [(settlement, clause)]


def test_a_blackjack_beats_the_banks_drawn_21():
    assert asked(PROGRESSIVE, "A K", "T 8", bank="T 6").finish("stand 5").net(1) == 150


@pytest.mark.parametrize(
    ("odds", "stake", "chip", "down", "up"),
    [
        ("3:2", "25", "0.50", "37.50", "37.50"),
        ("3:2", "7.50", "0.50", "11", "11.50"),
        ("3:2", "25", "5", "35", "40"),
        ("3:2", "7.50", None, "11.25", "11.25"),
        ("6:5", "25", "0.50", "30", "30"),
        ("6:5", "12", "0.50", "14", "14.50"),
        ("1:1", "25", "0.50", "25", "25"),
    ],
)
def test_a_blackjack_pays_the_houses_odds_rounded_to_the_chip(odds, stake, chip, down, up):
    for rounding, paid in (("down", down), ("up", up)):
        rules = but(PROGRESSIVE, blackjack_pays=odds, odd_amounts=rounding)
        at = dealt(rules, "A K", bank="9 8", stake=stake, chip=chip)
        assert at.finish().net() == Decimal(paid)


@pytest.mark.parametrize("wrong", [pay(1, 100), pay(1, "150.50"), push(1), take(1, 150)])
def test_a_wrong_payment_breaks_the_clause_that_sets_the_right_one(wrong):
    at = dealt(PROGRESSIVE, "A K", bank="9 8").until(ev.Settle)
    assert at.refuses(wrong) == ("pay.blackjack", "not-due")


@pytest.mark.parametrize(("changes", "net"), [({}, -400), (FIRST_STAKE_ONLY, -100)])
def test_the_banks_blackjack_takes_all_stakes_or_in_some_houses_only_the_first(changes, net):
    at = asked(but(EUROPEAN, **changes), "8 8", bank="T")
    assert at.finish("split 3 double 9 2 double 9 A").net() == net


def test_nothing_is_owed_on_a_standing_hand_until_the_bank_has_played():
    at = asked(PROGRESSIVE, "T 9", bank="T 6").play("stand")
    assert owed_on(at) is None
    assert owed_on(at.play("2").until(ev.Settle)) == (pay(1, 100), "pay.result")


def test_a_bust_is_owed_in_mid_round():
    assert owed_on(asked(EUROPEAN, "T 6", "T 7").play("hit K")) == (take(1, 100), "play.bust")


def test_what_is_owed_gives_away_no_face_down_card():
    assert owed_on(dealt(PROGRESSIVE, "T 9", bank="A K").do(insure(1, 50)), "insurance") is None
    doubled = asked(DOUBLE_ELEVEN, "6 5").play("double K").until(ev.Stop).do(ev.Stop(ev.BANK))
    assert owed_on(doubled) is None


def test_where_the_banks_blackjack_takes_only_the_first_stake_the_split_hand_ties():
    at = asked(but(EUROPEAN, **FIRST_STAKE_ONLY), "8 8", bank="T").play("split T stand T stand A")
    assert set(at.until(ev.Settle).chores) == {take(1, 100), push(1, hand=2)}


def test_21_in_two_cards_after_a_split_is_paid_even_money_under_its_own_clause():
    at = asked(EUROPEAN, "A A", bank="T").finish("split K 9 8")
    assert at.clause_of[pay(1, 100)] == "pay.split-21"
    assert at.clause_of[pay(1, 100, hand=2)] == "pay.result"

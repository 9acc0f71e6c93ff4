from decimal import Decimal
from itertools import combinations_with_replacement

import pytest

from tests.tables import DOUBLE_ELEVEN, EUROPEAN, PROGRESSIVE, asked, but, pay, take
from trainer.game import events as ev

DOUBLE = ev.Play(1, "double")
WRONG_TOTAL = ("play.double", "no-double-on-this-total")


def double_for(amount):
    return ev.Play(1, "double", amount=Decimal(amount))


@pytest.mark.parametrize(
    ("rules", "totals"),
    [
        (PROGRESSIVE, range(4, 21)),
        (EUROPEAN, (9, 10, 11)),
        (DOUBLE_ELEVEN, (11,)),
        (but(EUROPEAN, double_on=(8, 12)), (8, 12)),
    ],
)
def test_two_cards_double_only_on_the_houses_totals(rules, totals):
    for first, second in combinations_with_replacement(range(2, 11), 2):
        refusal = asked(rules, f"{first} {second}").refuses(DOUBLE)
        assert refusal == (None if first + second in totals else WRONG_TOTAL)


def test_a_house_may_have_no_doubling():
    refusal = asked(but(EUROPEAN, double_on=()), "6 5").refuses(DOUBLE)
    assert refusal == ("play.double", "not-offered")


def test_three_cards_do_not_double():
    refusal = asked(PROGRESSIVE, "2 4").play("hit 5").refuses(DOUBLE)
    assert refusal == ("play.double", "only-on-two-cards")


def test_an_ace_may_count_1_to_reach_a_doubling_total():
    doubling = [n for n in "A23456789" if asked(EUROPEAN, f"A {n}").allows(DOUBLE)]
    assert doubling == ["8", "9"]


def test_a_house_may_refuse_to_count_the_ace_as_1():
    assert asked(but(EUROPEAN, double_ace_as_one="no"), "A 8").refuses(DOUBLE) == WRONG_TOTAL


@pytest.mark.parametrize(
    ("ace", "hand", "drawn", "net"),
    [
        ("free-after", "A 8", "2", 200),
        ("stays-one", "A 8", "2", -200),
        ("stays-one", "A 8", "A", 200),
        ("stays-one", "5 4", "A", 200),
    ],
)
def test_that_ace_is_free_again_unless_the_house_holds_it_at_1(ace, hand, drawn, net):
    at = asked(but(EUROPEAN, double_ace_as_one=ace), hand, bank="T")
    assert at.finish(f"double {drawn} 8").net() == net


def test_two_aces_that_doubled_as_2_both_stay_1():
    rules = but(EUROPEAN, double_on=(2,), double_ace_as_one="stays-one")
    assert asked(rules, "A A", bank="T").finish("double 9 8").net() == -200


def test_a_double_buys_one_card_however_low_the_hand_stays():
    at = asked(PROGRESSIVE, "2 3", "T 7").play("double")
    assert at.due == [(ev.Deal(1), "play.double")]
    assert at.play("2").chores == [ev.Ask(2)]
    assert at.refuses(ev.Play(1, "hit")) == ("play.double", "doubled-hand-has-its-card")


@pytest.mark.parametrize(("drawn", "net"), [("6", 200), ("5", 0), ("4", -200), ("T", -200)])
def test_a_double_wins_or_loses_both_stakes(drawn, net):
    assert asked(PROGRESSIVE, "T 2", bank="T 7").finish(f"double {drawn}").net() == net


@pytest.mark.parametrize("amount", ["99.50", "100.50"])
def test_the_second_stake_equals_the_first(amount):
    assert asked(EUROPEAN, "6 5").refuses(double_for(amount)) == ("play.double", "must-be-exactly")


def test_a_house_may_allow_a_double_for_less_but_never_for_more():
    at = asked(but(PROGRESSIVE, double_for_less=True), "6 5", stake=30)
    assert at.refuses(double_for("30.50")) == ("play.double", "at-most")
    assert at.do(double_for(10)).finish("T").net() == 40


def test_the_maximum_does_not_bind_a_double():
    assert asked(PROGRESSIVE, "6 5", stake=1000).finish("double T").net() == 2000


def test_in_double_eleven_the_card_stays_face_down_until_its_hand_is_settled():
    at = asked(DOUBLE_ELEVEN, "6 5", "T 9", bank="T 8").play("double")
    assert at.due == [(ev.Deal(1, down=True), "play.double")]
    at.play("9 stand").do(ev.Reveal(ev.BANK), ev.Stop(ev.BANK), pay(2, 100))
    assert at.due == [(ev.Reveal(1), "play.double")]
    assert at.do(ev.Reveal(1)).chores == [pay(1, 200)]


def test_a_bust_that_lies_face_down_is_not_taken_early():
    at = asked(but(PROGRESSIVE, double_card_down=True), "T 5", bank="T 6").play("double K")
    assert at.do(ev.Reveal(ev.BANK)).chores == [ev.Deal(ev.BANK)]
    assert at.finish("K").net() == -200


def test_a_split_hand_may_double_unless_the_house_forbids_it():
    assert asked(EUROPEAN, "8 8").play("split 3").allows(DOUBLE)
    at = asked(but(EUROPEAN, double_after_split=False), "8 8").play("split 3")
    assert at.refuses(DOUBLE) == ("play.double", "not-after-a-split")


def test_a_double_for_less_is_for_one_chip_at_least():
    at = asked(but(PROGRESSIVE, double_for_less=True), "6 5")
    assert at.allows(double_for("0.50"))
    assert not at.allows(double_for(0))


@pytest.mark.parametrize(
    ("double_on", "script", "net"),
    [("any", "double 7", 200), ((13,), "double 7", 200), ((3,), "hit 7 stand", 100)],
)
def test_an_ace_stays_1_only_where_the_double_needed_it_to(double_on, script, net):
    rules = but(PROGRESSIVE, double_on=double_on, double_ace_as_one="stays-one")
    assert asked(rules, "A 2").finish(script).net() == net


def test_each_face_down_card_of_a_split_box_is_turned_on_its_own_hand():
    at = asked(DOUBLE_ELEVEN, "T 9", "8 8").play("stand split 3 double 9 3 double 2")
    assert set(at.until(ev.Stop).do(ev.Stop(ev.BANK)).chores) == {ev.Reveal(2, 1), ev.Reveal(2, 2)}
    assert set(at.do(ev.Reveal(2, 2)).chores) == {ev.Reveal(2, 1), take(2, 200, hand=2)}

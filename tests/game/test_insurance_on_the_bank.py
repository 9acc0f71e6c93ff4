from decimal import Decimal

import pytest

from tests.tables import (
    DOUBLE_ELEVEN,
    EUROPEAN,
    PROGRESSIVE,
    behind,
    betting,
    but,
    card,
    dealt,
    insure,
    pay,
)
from trainer.game import events as ev
from trainer.game.insurance import in_full

CLOSED = ("play.insurance", "insurance-not-open")
EVEN_MONEY = but(EUROPEAN, even_money=True)


def offered(rules, *boxes, bank="A 7"):
    return dealt(rules, *boxes, bank=bank).do(ev.OfferInsurance())


@pytest.mark.parametrize("rules", [PROGRESSIVE, EUROPEAN])
def test_insurance_is_offered_after_the_deal_on_the_banks_ace_only(rules):
    assert dealt(rules, "T 9", bank="A 7").due == [(ev.OfferInsurance(), "play.insurance")]
    assert dealt(rules, "T 9", bank="K A").refuses(insure(1, 50)) == CLOSED
    assert betting(rules, 100).play("T A").refuses(insure(1, 50)) == CLOSED


@pytest.mark.parametrize("rules", [DOUBLE_ELEVEN, but(PROGRESSIVE, insurance="none")])
def test_other_houses_have_no_insurance_on_the_banks_ace(rules):
    at = dealt(rules, "T 9", bank="A 7")
    assert at.chores == [ev.Ask(1)]
    assert at.refuses(insure(1, 50))[0] == "play.insurance"


def test_insurance_is_for_up_to_half_the_stake_and_placed_once():
    at = offered(PROGRESSIVE, "T 9")
    assert at.allows(insure(1, "0.50"))
    assert at.refuses(insure(1, "50.50")) == ("play.insurance", "at-most")
    assert at.do(insure(1, 50)).refuses(insure(1, 5)) == ("play.insurance", "already-placed")


def test_insurance_closes_when_play_begins():
    assert offered(EUROPEAN, "T 9", "T 8").play("stand").refuses(insure(2, 50)) == CLOSED


def test_a_blackjack_cannot_insure_once_the_banks_second_card_is_seen():
    at = offered(EVEN_MONEY, "A K").play("Q")
    assert at.refuses(insure(1, 50)) == CLOSED
    assert at.refuses(ev.Play(1, "even-money")) == ("play.even-money", "even-money-not-open")


@pytest.mark.parametrize(
    ("hand", "bank", "script", "net"),
    [
        ("T 9", "A K", "stand", 80 - 100),
        ("T 9", "A 7", "stand", 100 - 40),
        ("T 9", "A 5", "stand 5", -100 - 40),
        ("A K", "A K", "", 80),
        ("A K", "A 7", "", 150 - 40),
        ("T 6", "A K", "hit K", 80 - 100),
        ("8 8", "A K", "split T stand T stand", 80 - 200),
    ],
)
def test_insurance_pays_2_to_1_on_the_banks_blackjack_and_else_loses(hand, bank, script, net):
    assert offered(PROGRESSIVE, hand, bank=bank).do(insure(1, 40)).finish(script).net() == net


def test_a_backer_insures_alone_for_up_to_half_their_own_stake():
    at = betting(EUROPEAN, 100).do(behind(1, "Ana", 20)).deal("T 9", bank="A")
    assert at.refuses(insure(1, "10.50", who="Ana")) == ("play.insurance", "at-most")
    assert at.refuses(insure(1, 5, who="Luz")) == ("play.insurance", "no-bet-on-the-box")
    at.do(insure(1, 10, who="Ana")).finish("stand K")
    assert (at.net(), at.net(who="Ana")) == (-100, 0)


def test_even_money_is_only_for_a_blackjack_and_only_where_the_house_has_it():
    request = ev.Play(1, "even-money")
    assert offered(EUROPEAN, "A K").refuses(request) == ("play.even-money", "not-offered")
    assert offered(EVEN_MONEY, "K Q").refuses(request)[1] == "even-money-not-open"
    assert dealt(EVEN_MONEY, "A K", bank="K").refuses(request)[1] == "even-money-not-open"


def test_a_hand_takes_even_money_or_insurance_but_not_both():
    request = ev.Play(1, "even-money")
    assert not offered(EVEN_MONEY, "A K").do(insure(1, 50)).allows(request)
    assert not offered(EVEN_MONEY, "A K").do(request).allows(insure(1, 50))


def test_every_box_that_takes_even_money_is_paid_at_once():
    at = offered(EVEN_MONEY, "A K", "A Q").do(ev.Play(1, "even-money"), ev.Play(2, "even-money"))
    assert set(at.due) == {(pay(1, 100), "play.even-money"), (pay(2, 100), "play.even-money")}
    assert at.finish().bank == "A"


def test_the_holders_even_money_leaves_each_backer_to_insure_or_not_alone():
    at = betting(EVEN_MONEY, 100).do(behind(1, "Ana", 20), behind(1, "Luz", 20))
    at.deal("A K", bank="A").do(ev.OfferInsurance(), ev.Play(1, "even-money"))
    at.do(insure(1, 10, who="Luz")).finish("7")
    assert (at.net(), at.net(who="Ana"), at.net(who="Luz")) == (100, 30, 20)


def test_insurance_waits_for_the_hole_card():
    assert betting(PROGRESSIVE, 100).play("T A 9").refuses(insure(1, 50)) == CLOSED


@pytest.mark.parametrize(("rules", "down"), [(PROGRESSIVE, False), (EUROPEAN, True)])
def test_a_hole_card_dealt_wrongly_does_not_cost_the_players_their_insurance(rules, down):
    at = betting(rules, 100).play("T A 9").blunder(ev.Deal(ev.BANK, down=down, card=card("7")))
    assert at.allows(insure(1, 50))


def test_insurance_of_nothing_is_no_bet():
    assert offered(EUROPEAN, "T 9").refuses(insure(1, 0)) == ("play.insurance", "at-most")


def test_the_holder_and_a_backer_each_insure_once():
    at = betting(EUROPEAN, 100).do(behind(1, "Ana", 20)).deal("T 9", bank="A")
    at.do(insure(1, 50), insure(1, 5, who="Ana"))
    assert at.refuses(insure(1, 5, who="Ana")) == ("play.insurance", "already-placed")


def test_full_insurance_never_passes_half_even_where_odd_amounts_round_up():
    at = offered(but(EUROPEAN, odd_amounts="up"), "T 9")
    assert in_full(at.table, at.rules, Decimal("7.50")) == Decimal("3.50")


def test_insurance_that_a_peek_decides_is_taken_from_the_highest_seat_down():
    at = offered(but(PROGRESSIVE, peek="ace"), "T 9", "T 8")
    at.do(insure(1, 50), insure(2, 50), ev.Peek())
    assert [chore.seat for chore in at.chores] == [2, 1]

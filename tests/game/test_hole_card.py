import pytest

from tests.tables import (
    DOUBLE_ELEVEN,
    EUROPEAN,
    PROGRESSIVE,
    betting,
    but,
    dealt,
    insure,
    take,
)
from trainer.game import events as ev

PEEKS = but(PROGRESSIVE, peek="ace-or-ten")


@pytest.mark.parametrize("rules", [PROGRESSIVE, DOUBLE_ELEVEN])
def test_the_hole_card_is_dealt_face_down_and_turned_after_the_last_box(rules):
    at = betting(rules, 100).play("T 9 8")
    assert at.refuses(ev.Deal(ev.BANK))[0] == "deal.hole-card"
    assert not at.play("7").allows(ev.Reveal(ev.BANK))
    assert at.play("stand").due == [(ev.Reveal(ev.BANK), "deal.hole-card")]


def test_with_no_hole_card_the_banks_second_comes_face_up_after_the_last_box():
    at = dealt(EUROPEAN, "T 8", bank="9")
    assert not at.allows(ev.Deal(ev.BANK, down=True))
    assert at.play("stand").due == [(ev.Deal(ev.BANK), "bank.draw")]


@pytest.mark.parametrize("shown", ["A", "T", "K", "9"])
@pytest.mark.parametrize(("peek", "under"), [("no", ""), ("ace", "A"), ("ace-or-ten", "ATK")])
def test_the_dealer_peeks_only_under_the_cards_that_the_house_names(peek, under, shown):
    at = dealt(but(PROGRESSIVE, peek=peek), "T 8", bank=f"{shown} 7").until(ev.Peek | ev.Ask)
    assert at.due == [(ev.Peek(), "deal.peek") if shown in under else (ev.Ask(1), "play.turn")]


def test_with_no_peek_the_boxes_play_on_against_a_blackjack():
    assert dealt(PROGRESSIVE, "6 5", bank="K A").finish("double T").net() == -200


def test_a_peek_that_finds_a_blackjack_ends_the_round():
    at = dealt(PEEKS, "6 5", "A K", bank="K A").finish()
    assert (at.net(1), at.net(2)) == (-100, 0)


def test_insurance_comes_before_the_peek_and_is_taken_if_that_finds_nothing():
    at = dealt(PEEKS, "T 9", bank="A 7")
    assert at.chores == [ev.OfferInsurance()]
    at.do(ev.OfferInsurance(), insure(1, 50), ev.Peek())
    assert at.chores == [take(1, 50, wager="insurance")]
    assert at.finish("stand").net() == 50


def test_nobody_insures_after_the_peek():
    at = dealt(PEEKS, "T 9", bank="A K").do(ev.OfferInsurance(), ev.Peek())
    assert at.refuses(insure(1, 50)) == ("play.insurance", "insurance-not-open")

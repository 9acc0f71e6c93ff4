"""Steps taken too soon, beside the logs with a row missing that look most like them."""

import pytest

from tests.audit.logs import found, log, sure
from tests.audit.rounds import CLEAN, PAY, STAND, TWO, away, one
from tests.audit.tables import findings_in
from trainer.files.rulebooks import shipped

AWAY = one("K", "T", "9", "7").replace("bet", "absent")
NO_HOLE_CARD = "bet 1 10; bet 2 20; deal 1 K; deal 2 Q; deal bank A; deal 1 9; deal 2 8;"
PEEKS = sure("american")


@pytest.mark.parametrize(
    ("rest", "finding"),
    [
        ("reveal bank; forfeit 1 10; pay 1 10", "absent-chips absent.rounds -10"),
        ("forfeit 1 10; reveal bank; pay 1 10", "absent-chips absent.rounds -10"),
        ("reveal bank; hand-back 1 10; pay 1 10", "absent-chips absent.return"),
        ("hand-back 1 10; reveal bank; pay 1 10", "absent-chips absent.return"),
        ("forfeit 1 10; reveal bank", "absent-chips absent.rounds -20"),
    ],
)
def test_an_absent_holders_chips_stay_until_the_box_is_settled(rest, finding):
    assert found(AWAY + rest, CLEAN, book=sure()) == [finding]


def test_chips_taken_too_soon_cost_nothing_if_they_were_to_be_lost():
    dealt = away(10, "take").replace("reveal bank;", "reveal bank; forfeit 1 10;")
    assert found(dealt, CLEAN, book=sure()) == ["absent-chips absent.rounds"]


def test_a_forfeit_after_a_payment_with_no_row_is_not_too_soon():
    run = ("shoe; burn;" + away(10), away(20), away(40).replace("pay 1 40", "forfeit 1 80"))
    assert found(*run, CLEAN) == ["never-settled pay.result -40"]


def test_chips_may_be_handed_back_once_the_box_is_settled():
    assert found(away(10) + "hand-back 1 20", CLEAN, book=sure()) == []


@pytest.mark.parametrize(
    ("dealt", "card", "cost"),
    [
        (
            TWO.replace("deal 2 8;", "take 2 20; deal 2 8;") + "stand 1; reveal bank; pay 1 10",
            "deal 2 8;",
            -40,
        ),
        (TWO + "stand 1; hit 2; take 2 20; deal 2 3; reveal bank; pay 1 10", "deal 2 3;", -40),
        (TWO + "stand 1; hit 2; take 2 20; deal 2 K; reveal bank; pay 1 10", "deal 2 K;", 0),
        (
            "bet 1 10; bet 2 20; deal 1 K; deal 2 A; deal bank T; deal 1 9; deal 2 K; pay 2 30;"
            "deal-down bank A; stand 1; reveal bank; take 1 10",
            "deal-down bank A;",
            30,
        ),
        (
            "bet 1 10; bet 1 jackpot 10; deal 1 7; deal bank T; pay 1 jackpot 1000; deal 1 K;"
            "deal-down bank 7; stand 1; reveal bank; push 1",
            "deal 1 K;",
            1000,
        ),
    ],
)
def test_a_wager_settled_before_a_card_is_the_dealers_only_if_the_card_comes(dealt, card, cost):
    findings = findings_in(log(dealt, CLEAN), sure())
    assert [(f.code, f.cost, f.may_be_a_gap) for f in findings] == [("settled-early", cost, False)]
    without = findings_in(log(dealt.replace(card, ""), CLEAN), sure())
    assert [f.code for f in without] == ["round-lost"]


def test_a_log_that_jumps_from_the_deal_to_the_payments_blames_nobody():
    assert found("bet 1 10; bet 2 20; deal 1 K; deal 2 Q;" + PAY) == ["round-lost pay.result"]


@pytest.mark.parametrize(
    "dealt",
    [
        CLEAN.replace("deal 1 K;", "peek; deal 1 K;"),
        CLEAN.replace("deal 2 8;", "peek; deal 2 8;"),
        CLEAN.replace("deal-down", "peek; deal-down"),
        NO_HOLE_CARD + "peek; stand 1; stand 2; deal bank 7; push 2; pay 1 10",
    ],
)
def test_a_peek_during_the_deal_is_one_finding(dealt):
    assert found(dealt, CLEAN, book=PEEKS) == ["wrong-peek deal.peek"]


def test_the_round_is_still_checked_after_such_a_peek():
    dealt = CLEAN.replace("deal 2 8;", "peek; deal 2 8;").replace("pay 1 10", "pay 1 15")
    assert found(dealt, book=PEEKS) == ["wrong-peek deal.peek", "wrong-payment pay.result 5"]


def test_a_peek_at_a_hole_card_with_no_row_blames_nobody():
    assert found(NO_HOLE_CARD + "peek;" + STAND + PAY, book=PEEKS) == ["round-lost deal.peek"]


@pytest.mark.parametrize(
    ("house", "dealt", "finding"),
    [
        (
            "american",
            NO_HOLE_CARD + "deal-down bank 7; bet 1 insurance 5; take 2 20; peek;"
            "take 1 insurance 5; stand 1; reveal bank; pay 1 10",
            "settled-early pay.result -20",
        ),
        (
            "european",
            NO_HOLE_CARD + "stand 1; stand 2; pay 1 15; deal bank 6; pay 2 20",
            "settled-early pay.result 5",
        ),
        (
            "european",
            NO_HOLE_CARD + "stand 1; stand 2; take 2 20; deal bank 6; pay 1 10",
            "settled-early pay.result -40",
        ),
        (
            "european",
            NO_HOLE_CARD + "bet 1 insurance 5; peek; take 1 insurance 5; stand 1; stand 2;"
            "deal bank 6;" + PAY,
            "wrong-peek deal.peek",
        ),
        (
            "progressive",
            TWO + "stand 1; stand 2; deal-down bank 2; reveal bank; take 2 20; push 1",
            "card-not-due deal.hole-card",
        ),
    ],
)
def test_what_only_follows_from_a_slip_is_no_second_finding(house, dealt, finding):
    assert found(dealt, book=sure(house)) == [finding]


def test_a_bust_left_lying_is_firm_though_no_text_says_when_it_is_taken():
    dealt = TWO + "hit 1; deal 1 K; stand 2; reveal bank; pay 2 20; take 1 10"
    for name in ("progressive", "double-eleven"):
        findings = findings_in(log(dealt), shipped(name))
        assert [(f.code, f.assumed) for f in findings] == [("settled-late", False)]

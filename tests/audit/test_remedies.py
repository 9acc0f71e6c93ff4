"""What may follow a mishap and its ruling without being a finding of its own."""

import pytest

from tests.audit.logs import found, house, log, sure
from tests.audit.rounds import CLEAN, OUT_OF_ORDER, PAY, STAND, TABLE, TWO, one
from tests.audit.tables import findings_in

MISSED = "bet 1 10; bet 2 20; deal 2 Q; deal bank T; deal 2 8; deal-down bank 7; ruling;"


@pytest.mark.parametrize(
    ("dealt", "findings"),
    [
        (TWO + STAND + "deal bank 3; ruling; burn 3;" + PAY, ["bank-overdrew bank.draw"]),
        (TWO + STAND + "deal bank K; ruling;" + PAY, ["bank-overdrew bank.draw"]),
        (
            TWO + STAND + "deal bank 3; ruling; burn; take 2 20; pay 1 10",
            ["bank-overdrew bank.draw", "wrong-payment pay.result -40"],
        ),
        (
            TWO + STAND + "deal bank 3; burn 3;" + PAY,
            ["bank-overdrew bank.draw", "no-ruling irregular.call"],
        ),
        (
            TWO + STAND + "deal bank 3; take 2 20; ruling; burn 3; pay 2 40; pay 1 10",
            ["bank-overdrew bank.draw"],
        ),
        (
            CLEAN.replace("stand 1;", "stand 1; deal 1 K; ruling; burn K;"),
            ["card-not-due play.turn"],
        ),
        (
            CLEAN.replace("stand 1;", "stand 1; deal 1 2; ruling; hit 2; deal 2 2;"),
            ["card-not-due play.turn"],
        ),
        (
            TWO + "stand 1; deal 1 K; ruling; take 1 10; stand 2; reveal bank; pay 2 20",
            ["card-not-due play.turn"],
        ),
        (CLEAN + "ruling; pay 1 10", ["settled-twice pay.result 10"]),
        (CLEAN.replace("pay 2 20", "pay 2 15; ruling; pay 2 5"), ["wrong-payment pay.result -5"]),
        (
            CLEAN.replace("pay 2 20", "take 2 20") + "ruling; pay 2 20; pay 2 20",
            ["wrong-payment pay.result -40"],
        ),
        (MISSED + "stand 2; reveal bank; pay 2 20", [OUT_OF_ORDER]),
        (MISSED + "dead 1; stand 2; reveal bank; pay 2 20", [OUT_OF_ORDER]),
        (MISSED + "push 1; stand 2; reveal bank; pay 2 20", [OUT_OF_ORDER]),
        (MISSED + "stand 2; reveal bank; pay 2 20; push 1", [OUT_OF_ORDER]),
        (MISSED + "stand 2; reveal bank; pay 2 25", [OUT_OF_ORDER, "wrong-payment pay.result 5"]),
        (CLEAN.replace("deal 1 9;", "").replace("7;", "7; ruling; deal 1 9;"), [OUT_OF_ORDER]),
        (
            CLEAN.replace("deal bank T;", "").replace("8;", "8; ruling; deal bank T;"),
            [OUT_OF_ORDER],
        ),
        (
            CLEAN.replace("deal bank", "deal 3 5; ruling; burn 5; deal bank"),
            ["card-to-empty-box deal.order"],
        ),
        ("shoe;" + CLEAN.replace("K;", "K; ruling; burn;"), ["missed-burn deal.burn"]),
        (TWO + "face-up-card; ruling; burn 4;" + STAND + PAY, []),
        (TWO + "ruling; burn 4;" + STAND + PAY, []),
        (TWO + "burn 4;" + STAND + PAY, ["extra-burn deal.burn"]),
        (TWO + "face-up-card; burn 4;" + STAND + PAY, ["no-ruling irregular.call"]),
        (
            TWO + "face-up-card; ruling;" + STAND + PAY,
            ["wrong-remedy irregular.face-up-card remedy_face_up_card"],
        ),
        (TWO + "unseen-card; ruling;" + STAND + PAY, ["card-drawn-in-error irregular.unseen-card"]),
        (TWO + "shoe-runs-out; ruling; shoe; shuffle; cut 1 60; burn;" + STAND + PAY, []),
        (TWO + "shoe;" + STAND + PAY, ["no-ruling irregular.shoe-runs-out"]),
        (
            TWO + "split 1; ruling;" + STAND + PAY,
            ["request-accepted play.split"],
        ),
        (
            TABLE + TWO.replace("1 10", "1 1500") + "ruling;" + STAND + "pay 2 20; pay 1 1000",
            ["bet-accepted bets.limits"],
        ),
    ],
)
def test_a_remedy_that_follows_a_ruling_is_no_new_finding(dealt, findings):
    assert found(dealt, CLEAN) == findings


def test_the_remedies_that_a_house_may_set_for_itself():
    book = sure(remedy_box_missed="void-round")
    for void in ("", "void", "push 2; push 1"):
        assert found(MISSED + void, CLEAN, book=book) == [OUT_OF_ORDER]
    assert found(MISSED, CLEAN) == ["round-lost deal.order"]
    assert found(TWO + "void", CLEAN) == ["no-ruling irregular.call"]

    burned_later = ("shoe;" + TWO + "ruling;" + STAND + PAY, "burn;" + CLEAN)
    assert found(*burned_later, book=book) == ["missed-burn deal.burn"]
    assert found(*burned_later, "burn;" + CLEAN, book=book)[1:] == ["extra-burn deal.burn"]

    late = one("K", "A", "9", "7") + "stand 1; %s bet 1 insurance 5; reveal bank;"
    late += "take 1 insurance 5; pay 1 10"
    assert found(late % "insurance-missed; ruling;") == ["insurance-missed play.insurance"]
    assert found(late % "") == ["bet-accepted play.insurance"]


@pytest.mark.parametrize(
    ("first", "amount", "also"),
    [("A", 5, []), ("A", 8, ["bet-accepted"]), ("K", 5, ["bet-accepted"])],
)
def test_a_late_offer_on_a_players_ace_excuses_only_the_lateness(first, amount, also):
    dealt = one(first, "T", "9", "7") + f"insurance-missed; ruling; bet 1 insurance {amount};"
    dealt += f"take 1 insurance {amount}; stand 1; reveal bank; pay 1 10"
    codes = [each.split()[0] for each in found(dealt, book=sure("double-eleven"))]
    assert [code for code in codes if code != "insurance-missed"] == also


def test_a_payment_that_is_put_right_says_so():
    for mended, put_right in (("take 2 5", True), ("pay 2 20", True), ("take 2 3", False)):
        rows = log(CLEAN.replace("pay 2 20", f"pay 2 25; ruling; {mended}"))
        assert [(f.cost, f.put_right) for f in findings_in(rows, house())] == [(5, put_right)]

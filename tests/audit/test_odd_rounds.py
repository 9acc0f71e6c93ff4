"""Rounds that a simulated dealer never deals: other right orders, late discoveries, rulings."""

from io import BytesIO
from pathlib import Path

import pytest

from tests.audit.logs import found, house, log, sure
from tests.audit.rounds import CLEAN, OUT_OF_ORDER, PAY, STAND, TABLE, TWO, away, one
from tests.audit.tables import findings_in
from trainer.files.faults import BadFileError
from trainer.files.logs import read_log
from trainer.words.findings import in_full
from trainer.words.language import language
from trainer.words.names import card_name

SEVENS = one("7h", "T", "7d", "7").replace("; ", "; bet 1 jackpot 10; ", 1)
NO_HOLE_CARD = TWO.replace("deal-down bank 7;", "")
SKIPPED = TWO.replace("deal 2 Q;", "").replace("deal 2 8;", "")
SHORT = TWO.replace("deal 2 8;", "")
LOOSE_CARD = "face-up-card; ruling; burn;"
OVERDRAWN = TWO + STAND + "deal bank 3; ruling;"


@pytest.mark.parametrize(
    "dealt",
    [
        SEVENS + "stand 1; reveal bank; take 1 10; take 1 jackpot 10; pay 1 jackpot 1000",
        SEVENS + "stand 1; pay 1 jackpot 1000; reveal bank; take 1 10",
        SEVENS.replace("jackpot 10;", "jackpot 10; take 1 jackpot 10;")
        + "stand 1; reveal bank; take 1 10; pay 1 jackpot 1000",
        one("5", "T", "6", "7").replace("bet", "absent") + "hit 1; deal 1 9; reveal bank; pay 1 10",
    ],
)
def test_a_row_that_does_no_harm_is_no_finding(dealt):
    assert found(dealt, CLEAN, book=sure()) == []


def test_face_down_doubles_are_turned_in_any_order_once_the_bank_has_played():
    dealt = (
        "bet 1 10; bet 2 20; deal 1 5; deal 2 5; deal bank T; deal 1 6; deal 2 6; deal-down bank 7;"
        "double 1; deal-down 1 9; double 2; deal-down 2 9; reveal bank; reveal 1; reveal 2;"
    )
    assert found(dealt + "pay 2 40; pay 1 20", book=sure("double-eleven")) == []


def test_a_forfeit_may_head_the_next_round():
    run = (TABLE + "shoe; burn;" + away(10), away(20), away(40))
    assert found(*run, "forfeit 1 80;" + CLEAN) == []


@pytest.mark.parametrize(
    ("dealt", "findings"),
    [
        (one("A", "A", "K", "K") + "pay 1 15; reveal bank", ["settled-early pay.result 15"]),
        (one("A", "T", "K", "5") + "pay 1 10; reveal bank", ["settled-early pay.result -5"]),
        (
            TWO.replace("1 9", "1 A") + "stand 2; pay 1 15; reveal bank; pay 2 20",
            ["settled-early pay.result"],
        ),
        (
            one("K", "A", "9", "K")
            + "bet 1 insurance 5; hit 1; deal 1 K; take 1 10; take 1 insurance 5; reveal bank",
            ["settled-early play.insurance -15"],
        ),
        (
            "pool 100000;" + SEVENS + "pay 1 jackpot 1000; hit 1; deal 1 7s; reveal bank; pay 1 10",
            ["settled-early sevens.prizes -9000"],
        ),
        (TWO + "hit 1; deal 1 K; stand 2; reveal bank;" + PAY, ["wrong-payment play.bust 20"]),
        (CLEAN + "pay 3 10", ["no-such-wager pay.result 10"]),
        (
            CLEAN.replace("deal bank", "deal-down bank").replace("deal-down bank 7", "deal bank 7"),
            ["wrong-facing deal.order"],
        ),
        (
            one("8", "T", "8", "7")
            + "split 1; deal 1 K; deal 1/2 Q; stand 1; stand 1/2; reveal bank; pay 1/2; pay 1",
            ["card-out-of-order play.split split_order"],
        ),
        (TWO + "change-bet 1 0; stand 2; reveal bank; pay 2 20", ["bet-accepted bets.placing"]),
        (
            TWO + "change-bet 1 0; double 1 5; deal 1 2; stand 2; reveal bank; pay 2 20",
            ["bet-accepted bets.placing", "request-accepted play.double"],
        ),
    ],
)
def test_a_mistake_is_named_for_what_it_was(dealt, findings):
    assert found(dealt, CLEAN) == findings


@pytest.mark.parametrize(
    ("dealt", "finding"),
    [
        (SKIPPED + "stand 1; reveal bank; pay 1 10", OUT_OF_ORDER),
        (SKIPPED + "stand 1; reveal bank; push 2; pay 1 10", OUT_OF_ORDER),
        (SKIPPED + "stand 1; ruling; dead 2; reveal bank; pay 1 10", OUT_OF_ORDER),
        (SKIPPED + STAND + PAY, "round-lost deal.order"),
        (SHORT + "stand 1; ruling; deal 2 8; stand 2; reveal bank;" + PAY, OUT_OF_ORDER),
        (SHORT + STAND + PAY, "round-lost deal.order"),
        (
            NO_HOLE_CARD + "stand 1; ruling; deal-down bank 7; stand 2; reveal bank;" + PAY,
            "card-out-of-order deal.hole-card",
        ),
        (NO_HOLE_CARD + "stand 1; stand 2; deal bank 7;" + PAY, "card-out-of-order deal.hole-card"),
        (NO_HOLE_CARD + STAND + PAY, "round-lost deal.hole-card"),
        (
            TWO.replace("bet 1", "absent 1").replace("1 K", "1 4").replace("deal 1 9;", "")
            + "deal 1 K; stand 2; reveal bank; pay 2 20; pay 1 10",
            "round-lost deal.order",
        ),
    ],
)
def test_a_card_left_out_of_the_deal_is_told_from_a_row_left_out_of_the_log(dealt, finding):
    assert found(dealt, CLEAN) == [finding]


@pytest.mark.parametrize(
    ("dealt", "findings"),
    [
        (
            TWO + LOOSE_CARD + "hit 1; deal 1 K; push 1; stand 2; reveal bank; pay 2 20",
            ["wrong-payment play.bust 10"],
        ),
        (
            one("K", "A", "9", "K")
            + LOOSE_CARD
            + "stand 1; reveal bank; bet 1 insurance 5; pay 1 insurance 10; take 1 10",
            ["bet-accepted play.insurance"],
        ),
        (
            TWO + "ruling;" + STAND + "pay 2 25; pay 2 25; pay 1 10",
            ["wrong-payment pay.result 5", "settled-twice pay.result 25"],
        ),
        (
            CLEAN.replace("pay 2 20", "pay 2 15; ruling; pay 2 500"),
            ["wrong-payment pay.result -5", "wrong-remedy irregular.wrong-payment 500"],
        ),
        (
            CLEAN.replace("pay 2 20", "pay 2 15; ruling; take 2 15; pay 2 20"),
            ["wrong-payment pay.result -5"],
        ),
    ],
)
def test_a_ruling_excuses_only_its_own_remedy(dealt, findings):
    assert found(dealt, CLEAN) == findings


@pytest.mark.parametrize(
    ("mishap", "before", "remedies"),
    [
        ("bank_overdraws", OVERDRAWN, {"burn": "burn;" + PAY, "next-card": PAY, None: "void"}),
        (
            "box_missed",
            SKIPPED + "ruling;",
            {
                "dead-hand": "dead 2; stand 1; reveal bank; pay 1 10",
                "deal-last": "deal 2 Q; deal 2 8;" + STAND + PAY,
                "void-round": "void",
            },
        ),
        (
            "hole_card_shown",
            TWO.replace("deal-down", "deal") + "ruling;",
            {"play-on": "stand 1; stand 2;" + PAY, "void-round": "void"},
        ),
        (
            "shoe_runs_out",
            TWO + "shoe-runs-out; ruling;",
            {"reshuffle": "shoe; shuffle;" + STAND + PAY, "void-round": "void"},
        ),
        (
            "wrong_payment",
            TWO + STAND + "pay 2 15; ruling;",
            {"right-amount": "pay 2 5; pay 1 10", "play-on": "pay 1 10"},
        ),
    ],
)
def test_another_remedy_than_the_houses_is_a_finding(mishap, before, remedies):
    wrong = f"wrong-remedy irregular.{mishap.replace('_', '-')}"
    for ordered in filter(None, remedies):
        book = sure(**{f"remedy_{mishap}": ordered})
        for taken, rows in remedies.items():
            shows = taken != ordered and rows not in (PAY, "pay 1 10")  # these add no row
            assert found(before + rows, CLEAN, book=book).count(wrong) == shows, (ordered, taken)


def test_a_wrong_remedy_is_advice_while_the_houses_own_is_assumed():
    assert found(OVERDRAWN + "void")[1:] == [
        "wrong-remedy irregular.bank-overdraws remedy_bank_overdraws"
    ]


def test_a_finding_quotes_the_row_and_not_what_was_owed():
    rows = log(TWO.replace("bank 7", "bank 6") + STAND + "pay 2 25; pay 1 10")
    assert [f.done.amount for f in findings_in(rows, house())] == [25, 25]


def test_payments_that_a_missing_bank_card_would_explain_say_so():
    dealt = TWO.replace("bank T", "bank 2").replace("bank 7", "bank 5") + STAND + "deal bank K;"
    explained = findings_in(log(dealt + "take 2 20; take 1 10"), house())
    assert [f.may_be_a_gap for f in explained] == [True, True]
    assert in_full(language("en"), explained[0]).endswith("would look the same.")
    unexplained = findings_in(log(dealt + "pay 2 20; take 1 10"), house())
    assert [f.may_be_a_gap for f in unexplained] == [False]


def test_a_missing_column_is_named_in_both_languages():
    with pytest.raises(BadFileError) as refused:
        read_log(Path("log.csv"), BytesIO(b"action,seat\nbet,1\n"))
    assert "round / pase" in refused.value.explain(language("en"))


def test_a_card_with_no_suit_has_a_name():
    assert card_name(language("en"), "T") == "10"


@pytest.mark.parametrize("again", ["", "burn;"])
def test_a_burn_that_takes_the_last_card_of_the_shoe_is_the_rounds_burn(again):
    reshuffled = f"burn; shoe-runs-out; ruling; shoe; shuffle; cut; {again}"
    assert found(CLEAN.replace("deal", f"{reshuffled} deal", 1), book=sure(burn_when="round")) == []


def test_a_bank_that_stops_short_is_one_finding_however_many_doubles_are_then_turned():
    dealt = (
        "bet 1 10; bet 2 20; deal 1 5; deal 2 5; deal bank T; deal 1 6; deal 2 6; deal-down bank 6;"
        "double 1; deal-down 1 9; double 2; deal-down 2 9; reveal bank; reveal 2; reveal 1;"
        "pay 2 40; pay 1 20"
    )
    assert found(dealt, book=sure("double-eleven")) == ["bank-stopped-short bank.draw"]

"""Each kind of mistake, written out, beside the right dealing that looks most like it."""

import pytest

from tests.audit.logs import found, house, sure
from tests.audit.rounds import CLEAN, DEAL, OUT_OF_ORDER, PAY, STAND, TABLE, TWO, away, one

MAKE_UP = (
    "shoe; hand-over floor-chief; hand-over dealer; count; wash;"
    "fan 2; shuffle 4; fan 2; shuffle 4; fan 2; shuffle 4; comb 5;"
)
CUT = "seated 1; seated 2; decline 1; cut 2 60; marker 52;"


@pytest.mark.parametrize(
    ("right", "wrong", "findings"),
    [
        ("", "", []),
        (MAKE_UP, "shoe;", []),
        (MAKE_UP, "shoe; shuffle;", []),
        (CUT, "cut 2;", []),
        (CUT, "cut floor-chief 60;", []),
        ("shuffle 4; comb", "shuffle; shuffle; shuffle; shuffle; comb", []),
        ("cut 2", "decline 2; authorise management; cut floor-chief", []),
        ("shoe;", "shoe 8;", ["wrong-ritual shoe.decks decks", "wrong-ritual shoe.shuffle"]),
        ("hand-over dealer;", "", ["wrong-ritual shoe.handover"]),
        ("count;", "", ["wrong-ritual shoe.count"]),
        ("wash;", "", ["wrong-ritual shoe.wash"]),
        ("count; wash;", "wash; count;", ["wrong-ritual shoe.count"]),
        ("shuffle 4", "shuffle 3", ["wrong-ritual shoe.shuffle"]),
        ("fan 2", "fan-up 2", ["wrong-ritual shoe.shuffle"]),
        ("comb 5;", "", ["wrong-ritual shoe.comb"]),
        ("comb 5", "comb 3", ["wrong-ritual shoe.comb"]),
        ("decline 1;", "", ["wrong-cut cut.offer"]),
        ("cut 2", "decline 2; cut floor-chief", ["wrong-cut cut.by-house"]),
        ("cut 2 60", "cut 2 51", ["wrong-cut cut.depth"]),
        ("marker 52", "marker 51", ["wrong-cut cut.last-round"]),
        ("burn;", "", ["missed-burn deal.burn"]),
        ("burn;", "burn; burn; burn;", ["extra-burn deal.burn"]),
    ],
)
def test_the_ritual_is_checked_as_far_as_it_is_recorded(right, wrong, findings):
    assert found(f"{MAKE_UP}{CUT}burn;".replace(right, wrong) + CLEAN) == findings


def test_dealing_on_after_the_last_round_card_is_one_finding():
    start = "shoe; marker 306; burn;"
    assert found(start + CLEAN, CLEAN, CLEAN) == ["shoe-overrun cut.last-round"]
    assert found(start + CLEAN + "shoe; burn;", CLEAN) == []


def test_a_new_dealer_burns_where_the_house_says_so():
    book = sure(burn_when="shoe-and-dealer")
    assert found(CLEAN, "change-dealer; burn;" + CLEAN, book=book) == []
    assert found(CLEAN, "change-dealer;" + CLEAN, CLEAN, book=book) == ["missed-burn deal.burn"]
    assert found(CLEAN, "change-dealer; burn;" + CLEAN) == ["extra-burn deal.burn burn_when"]


def test_too_many_copies_of_a_card():
    book = sure(decks=1, cut_decks=0, marker_decks=0)
    kings = CLEAN.replace("1 K", "1 Ks")
    assert found(kings, kings, book=book) == ["too-many-copies shoe.decks"]
    assert found(kings, "shoe; burn 2c;" + kings, book=book) == []
    assert found(*[CLEAN] * 4, book=book) == []
    assert found(*[CLEAN] * 5, book=book) == ["too-many-copies shoe.decks"]
    assert found(*[kings] * 7) == ["too-many-copies shoe.decks decks"]


@pytest.mark.parametrize(
    ("dealt", "findings"),
    [
        (TABLE + CLEAN.replace("1 10", "1 4"), ["bet-accepted bets.limits"]),
        (CLEAN.replace("1 10", "1 4000"), []),
        (CLEAN.replace("bet 1", "spoken-bet 1"), ["bet-accepted bets.placing spoken_bets"]),
        (
            f"bet 1 10; bet 1 @2 10; bet 2 20; {DEAL}{STAND}{PAY} pay 1 @2 10",
            [],  # the backer's own bet is listed after the one behind
        ),
        (
            f"bet 1 10; bet 1 @Ana 10; bet 2 20; {DEAL}{STAND}{PAY} pay 1 @Ana 10",
            ["bet-accepted bets.behind"],
        ),
        (
            f"{TABLE} bet 1 10; bet 2 20; bet 1 @2 5; {DEAL}{STAND}{PAY} pay 1 @2 5",
            ["bet-accepted bets.behind-amount"],
        ),
        (TWO + "change-bet 1 50;" + STAND + "pay 2 20; pay 1 50", ["bet-accepted bets.placing"]),
        (TWO + "touch 1;" + STAND + PAY, ["request-accepted conduct.touching"]),
        (
            TWO + "bet 1 insurance 5;" + STAND + PAY + "take 1 insurance 5",
            ["bet-accepted play.insurance"],
        ),
        (
            CLEAN.replace("deal 1 K; deal 2 Q", "deal 2 Q; deal 1 K"),
            ["card-out-of-order deal.order"],
        ),
        (CLEAN.replace("deal 1 9", "deal-down 1 9"), ["wrong-facing deal.order"]),
        (CLEAN.replace("deal-down", "deal"), ["wrong-facing deal.hole-card"]),
        (CLEAN.replace("deal bank", "deal 3 5; deal bank"), ["card-to-empty-box deal.order"]),
        (CLEAN.replace("reveal bank;", ""), ["card-not-turned deal.hole-card"]),
        (TWO + "reveal bank; stand 1; stand 2;" + PAY, ["turned-early deal.hole-card"]),
        (TWO + "stand 2; stand 1; reveal bank;" + PAY, ["hand-passed-over play.turn"]),
        (CLEAN.replace("stand 1;", "stand 1; deal 1 2;"), ["card-not-due play.turn"]),
        (TWO + "peek;" + STAND + PAY, ["wrong-peek deal.peek peek"]),
        (TWO + STAND + "deal bank 3; take 2 20; take 1 10", ["bank-overdrew bank.draw"]),
        (CLEAN.replace("bank 7", "bank 6"), ["bank-stopped-short bank.draw"]),
        (TWO + STAND + "pay 1 10; pay 2 20", ["settled-late pay.order settling_order"]),
        (TWO + STAND + "pay 1 10", ["never-settled pay.result -20"]),
        (CLEAN + "pay 1 10", ["settled-twice pay.result 10"]),
        (TWO + STAND + "take 2 20; pay 1 10", ["wrong-payment pay.result -40"]),
        (TWO + STAND + "pay 2; pay 1", []),
        (TWO + STAND + "take 2; pay 1", ["wrong-payment pay.result -40"]),
        (CLEAN + "pay 1 jackpot 1000", ["no-such-wager sevens.bet 1000"]),
        (
            TWO + "take 1 10; stand 2; reveal bank; pay 2 20",
            ["settled-early pay.result -20"],
        ),
        (
            TWO + "hit 1; deal 1 K; stand 2; reveal bank; pay 2 20; take 1 10",
            ["settled-late play.bust"],
        ),
        (
            TWO + "surrender 1; stand 2; reveal bank; pay 2 20; take 1 5",
            ["request-accepted play.surrender surrender"],
        ),
        (
            TWO + "double 1 5; deal 1 2; stand 2; reveal bank; pay 2 20; pay 1 15",
            ["request-accepted play.double double_for_less"],
        ),
        (
            TWO.replace("bank 7", "bank 6") + STAND + "pay 2 25; pay 1 10",
            ["bank-stopped-short bank.draw", "wrong-payment pay.result 5"],
        ),
    ],
)
def test_one_mistake_is_one_finding_and_the_next_round_starts_clean(dealt, findings):
    assert found(dealt, CLEAN) == findings


def test_the_letter_of_the_text_is_not_marked_wrong():
    on_21 = one("5", "T", "6", "7") + "hit 1; deal 1 K; hit 1; deal 1 2; take 1 10; reveal bank;"
    assert found(on_21) == []
    assert found(on_21, book=sure(card_on_21=False)) == ["request-accepted play.twenty-one"]
    bust = one("K", "2", "6", "3") + "hit 1; deal 1 K; take 1 10; reveal bank; deal bank 9;"
    assert found(bust) == []
    assert found(bust, book=sure(bank_always_draws=False)) == ["bank-overdrew bank.nothing-left"]


def test_a_stand_on_a_hand_with_no_choice_does_no_harm():
    assert found(one("A", "9", "K", "9") + "stand 1; reveal bank; pay 1 15") == []


def test_a_blackjack_may_be_paid_at_once_but_must_be_paid_right():
    assert found(one("A", "9", "K", "9") + "pay 1 15; reveal bank") == []
    assert found(one("A", "9", "K", "9") + "pay 1 10; reveal bank") == [
        "wrong-payment pay.blackjack -5"
    ]


def test_an_odd_amount_is_checked_against_the_chip_only_if_the_log_gives_one():
    natural = one("A", "9", "K", "9", "7.50") + "reveal bank; pay 1 "
    assert found(natural + "11") == found(natural + "11.25") == found(TABLE + natural + "11") == []
    assert found(TABLE + natural + "11.50") == ["wrong-payment pay.blackjack 0.50 odd_amounts"]
    assert found(natural + "7.50") == ["wrong-payment pay.blackjack -3.75"]


def test_a_peek_needs_no_row_but_play_against_a_blackjack_shows_that_there_was_none():
    book, dealt = sure(peek="ace"), one("K", "A", "9", "K")
    assert found(dealt + "reveal bank; take 1 10", book=book) == []
    assert found(dealt + "stand 1; reveal bank; take 1 10", book=book) == ["missed-peek deal.peek"]
    assert found(dealt + "reveal bank; take 1 10") == ["hand-passed-over play.turn peek"]


def test_the_hole_card_may_be_named_when_it_is_turned():
    dealt = one("K", "A", "9", "")
    assert found(dealt + "stand 1; reveal bank 7; pay 1 10") == []
    assert found(dealt + "stand 1; reveal bank 9; pay 1 10") == ["wrong-payment pay.result 20"]
    assert found(dealt + "stand 1; reveal bank; pay 1 10") == ["round-lost deal.hole-card"]
    book = sure(peek="ace")
    assert found(dealt + "reveal bank K; take 1 10", book=book) == []
    assert found(dealt + "stand 1; reveal bank K; take 1 10", book=book) == [
        "missed-peek deal.peek"
    ]


def test_a_hole_card_in_a_house_that_has_none():
    dealt = one("K", "T", "9", "7") + "stand 1; reveal bank; pay 1 10"
    assert found(dealt, book=house("european")) == ["card-not-due deal.hole-card"]


def test_the_sevens_are_checked_as_far_as_suits_and_the_pool_are_known():
    def sevens(first, second, paid):
        dealt = one(first, "T", second, "7").replace("; ", "; bet 1 jackpot 10; ", 1)
        return found(f"{dealt} stand 1; reveal bank; take 1 10; {paid}")

    assert sevens("7", "7", "pay 1 jackpot 5000") == sevens("7", "8", "take 1 jackpot 10") == []
    assert sevens("7h", "7h", "pay 1 jackpot 1000") == ["wrong-payment sevens.prizes -4000"]
    assert sevens("7h", "7d", "take 1 jackpot 10") == ["wrong-payment sevens.prizes -1000"]
    assert sevens("7", "7", "") == ["never-settled sevens.prizes"]
    assert sevens("7", "8", "pay 1 jackpot 1000") == ["wrong-payment sevens.prizes 1000"]


def test_an_absent_players_chips():
    start = TABLE + "shoe; burn;"
    run = (start + away(10), away(20))
    assert found(*run, away(40) + "forfeit 1 80", CLEAN) == []
    assert found(*run, CLEAN) == []  # the holder is back
    assert found(*run, away(40), away(80), CLEAN) == ["absent-chips absent.rounds 80"]
    assert found(start + away(10) + "forfeit 1 20") == ["absent-chips absent.rounds -20"]
    assert found(start + away(10), away(10)) == ["absent-chips absent.rounds"]
    assert found(start + away(600), CLEAN) == [
        "absent-chips absent.maximum 1200 absent_over_maximum"
    ]
    assert found("shoe; burn;" + away(600) + "forfeit 1 1200") == []  # no maximum is known


def test_an_absence_may_be_older_than_a_log_that_starts_mid_shoe():
    assert found(TABLE + away(10) + "forfeit 1 20") == []
    assert found(TABLE + away(10) + "forfeit 1 30") == ["absent-chips absent.rounds -30"]


def test_an_absent_box_is_played_by_the_rule():
    dealt = one("5", "T", "6", "7").replace("bet", "absent")
    assert found(dealt + "deal 1 9; reveal bank; pay 1 10") == []
    assert found(dealt + "reveal bank; take 1 10") == ["hand-passed-over absent.play"]
    assert found(dealt + "deal 1 2; deal 1 5; reveal bank; pay 1 10") == [
        "card-not-due absent.play"
    ]
    assert found(dealt + "double 1; deal 1 9; reveal bank; pay 1 20") == [
        "request-accepted absent.play"
    ]


def test_an_absent_holder_who_is_dealt_to_with_no_rule_for_it_is_one_finding():
    dealt = "absent 1 10; deal 1 K; deal bank T; deal 1 2; deal 1 7; deal bank 7; pay 1 10"
    assert found(dealt, book=sure("european")) == ["bet-accepted absent.play"]


def test_insurance_that_waits_on_a_card_out_of_order_is_not_late_as_well():
    dealt = (
        "bet 1 10; bet 2 20; deal 1 K; deal 2 A; deal bank T; bet 2 insurance 10; deal 2 8;"
        "deal 1 9; take 2 insurance 10; deal-down bank 7;"
    )
    assert found(dealt + STAND + PAY, book=house("double-eleven")) == [OUT_OF_ORDER]

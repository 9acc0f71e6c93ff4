import pytest

from tests.tables import DOUBLE_ELEVEN, betting, but, card, insure, pay, take
from trainer.game import events as ev
from trainer.game.insurance import ace_and_its_card, is_late_on_its_ace
from trainer.game.settling import owed

CLOSED = ("play.insurance", "insurance-not-open")


def first_pass(*firsts, bank="9"):
    return betting(DOUBLE_ELEVEN, *[100] * len(firsts)).play(" ".join((*firsts, bank)))


def insured():
    return first_pass("A").do(ev.OfferInsurance(1), insure(1, 50))


def test_each_first_ace_is_offered_insurance_between_the_banks_card_and_the_second_pass():
    assert betting(DOUBLE_ELEVEN, 100).play("A").refuses(insure(1, 50)) == CLOSED
    at = first_pass("A", "K", "A")
    assert at.due == [(ev.OfferInsurance(1), "play.insurance")]
    assert at.do(ev.OfferInsurance(1), ev.OfferInsurance(3)).chores == [ev.Deal(1)]
    assert at.play("5").refuses(insure(3, 50)) == CLOSED


def test_only_a_first_card_ace_is_insured():
    assert first_pass("K").refuses(insure(1, 50)) == CLOSED
    assert first_pass("5").play("A").refuses(insure(1, 50)) == CLOSED


def test_the_banks_own_ace_is_no_players_ace():
    assert first_pass("A", bank="A").refuses(insure(ev.BANK, 50)) == CLOSED


@pytest.mark.parametrize("amount", ["49.50", "50.50"])
def test_it_is_exactly_half_the_stake(amount):
    assert first_pass("A").refuses(insure(1, amount)) == ("play.insurance", "must-be-exactly")


@pytest.mark.parametrize("second", "A23456789TJQK")
def test_it_pays_2_to_1_on_a_ten_or_a_picture_as_soon_as_the_card_lands(second):
    settle, amount = (pay, 100) if second in "TJQK" else (take, 50)
    assert insured().play(second).due == [(settle(1, amount, wager="insurance"), "play.insurance")]


def test_an_insured_blackjack_is_still_paid_as_one():
    assert insured().finish("K 8").net() == 100 + 150


def test_after_a_split_the_second_ace_is_insured_just_before_its_card_and_the_first_is_not():
    at = insured().play("A 8 split")
    assert at.chores == [ev.Deal(1, 1)]
    assert at.refuses(insure(1, 50, hand=1)) == CLOSED
    assert at.refuses(insure(1, 50, hand=2)) == CLOSED
    assert at.play("K").chores == [ev.OfferInsurance(1, 2)]
    at.do(ev.OfferInsurance(1, 2), insure(1, 50, hand=2))
    assert at.finish("Q").net() == -50 + 100 + 100 + 100


def test_the_second_ace_has_one_chance_even_where_aces_split_again():
    rules = but(DOUBLE_ELEVEN, most_hands=4, resplit_aces=True)
    at = betting(rules, 100).deal("A A", bank="9 8").play("split K A split")
    assert at.refuses(insure(1, 50, hand=2)) == CLOSED


def test_insurance_left_on_the_table_by_mistake_is_still_decided_by_the_second_card():
    at = insured().play("A").blunder(ev.Deal(ev.BANK, down=True, card=card("8")))
    at.play("split K")
    hand = at.table.hand(1)
    verdict = owed(at.table, at.rules, hand, hand.wager("insurance"))
    assert verdict.chore == take(1, 50, wager="insurance")


@pytest.mark.parametrize(
    ("stake", "rounding", "allowed"),
    [
        ("7.50", "down", ["3.50", "3.75"]),
        ("7.50", "up", ["3.75", "4"]),
        ("1.50", "down", ["0.50"]),
        ("0.50", "down", []),
    ],
)
def test_a_half_that_chips_cannot_make_is_rounded_as_odd_amounts_are(stake, rounding, allowed):
    at = betting(but(DOUBLE_ELEVEN, odd_amounts=rounding), stake, min=None).play("A 9")
    assert [n for n in ("0", "0.50", "3.50", "3.75", "4") if at.allows(insure(1, n))] == allowed


def test_a_house_that_insures_the_banks_ace_offers_nothing_on_a_players():
    at = betting(but(DOUBLE_ELEVEN, insurance="bank-blackjack"), 100).play("A 9")
    assert at.chores == [ev.Deal(1)]


def test_a_second_card_dealt_face_down_decides_nothing_until_it_is_turned():
    at = insured().blunder(ev.Deal(1, down=True, card=card("K")))
    assert at.chores == [ev.Deal(ev.BANK, down=True)]


def test_insurance_is_merely_late_only_on_an_ace_and_for_the_right_amount():
    def late(at, bet, **changes):
        return is_late_on_its_ace(at.table, but(at.rules, **changes), bet)

    at = first_pass("A", "K")
    assert not late(at, insure(1, 50))
    at.play("5 A")
    assert late(at, insure(1, 50))
    assert not late(at, insure(1, 50), insurance="bank-blackjack")
    assert not late(at, insure(1, 60))
    assert not late(at, insure(1, 50, hand=2))
    assert not late(at, insure(2, 50))


def test_only_the_card_after_the_ace_is_insured():
    at = insured().play("5 8 hit K")
    assert ace_and_its_card(at.table, at.table.hand(1)) == [card("A"), card("5")]

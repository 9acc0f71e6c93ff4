from decimal import Decimal

import pytest

from tests.tables import cards
from trainer.game.cards import DECK, Total, parse_card, total
from trainer.game.money import chips_for, exact, stack


@pytest.mark.parametrize(
    ("hand", "points", "soft"),
    [
        ("2 9", 11, False),
        ("J Q", 20, False),
        ("K T A", 21, False),
        ("A K", 21, True),
        ("A A", 12, True),
        ("A A 9", 21, True),
        ("A A T", 12, False),
        ("A 5 6", 12, False),
        ("K Q 2", 22, False),
    ],
)
def test_an_ace_counts_11_unless_that_busts_the_hand(hand, points, soft):
    assert total(cards(hand)) == Total(points, soft)


@pytest.mark.parametrize("typed", ["Td", "10d", "tD", "10D"])
def test_a_card_is_read_in_any_case_and_written_in_one(typed):
    assert str(parse_card(typed)) == "Td"


@pytest.mark.parametrize("typed", ["", "1h", "11h", "Ax", "hA", "Ahh", "100"])
def test_other_text_is_no_card(typed):
    assert parse_card(typed) is None


def test_a_deck_has_52_different_cards_of_which_16_count_ten():
    assert len(set(DECK)) == 52
    assert sum(card.is_ten for card in DECK) == 16


@pytest.mark.parametrize(
    ("amount", "text"), [("37.5", "37.50"), ("-0", "0.00"), ("1E3", "1000.00")]
)
def test_files_carry_money_with_two_decimals(amount, text):
    assert exact(Decimal(amount)) == text


def test_an_amount_is_stacked_from_the_largest_chip_down():
    chips = [Decimal(chip) for chip in ("1", "2.50", "5", "25", "100")]
    assert stack(Decimal("37.50"), chips) == [(25, 1), (5, 2), (Decimal("2.50"), 1)]


def test_a_soft_hand_also_counts_ten_less():
    assert [total(cards(hand)).low for hand in ("A 6", "A 6 T")] == [7, 17]


def test_an_amount_buys_only_whole_chips():
    assert chips_for(Decimal("37.50"), Decimal(5)) == 7

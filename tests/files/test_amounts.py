from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trainer.words.amounts import read_amount
from trainer.words.language import show_amount


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        ("37.5", "37.50"),
        ("37,50", "37.50"),
        (",5", "0.50"),
        ("0", "0"),
        ("5.000", "5000"),
        ("5,000", "5000"),
        ("5\N{NO-BREAK SPACE}000", "5000"),
        ("1.234,50", "1234.50"),
        ("1,234,567.8", "1234567.80"),
        (" $ 5.000 ", "5000"),
        ("12,50 €", "12.50"),
    ],
)
def test_a_separator_before_one_or_two_digits_is_decimal_and_before_three_groups(typed, amount):
    assert read_amount(typed) == Decimal(amount)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "$",
        ".",
        "5.",
        "-5",
        "1e3",
        "NaN",
        "ten",
        "0.500",
        "1.2345",
        "1234.567",
        "1.234.56",
        "1,234.567",
        "37 50",
        "9" * 13,
    ],
)
def test_anything_else_is_not_guessed_at(typed):
    assert read_amount(typed) is None


@settings(derandomize=True, database=None, deadline=None)
@given(st.decimals(0, 10**9, places=2), st.sampled_from(["en", "es"]))
def test_an_amount_as_either_language_shows_it_is_read_back(amount, language):
    assert read_amount(show_amount(amount, language)) == amount

import pytest

from tests.tables import cards
from trainer.game.shoe import first_surplus, tally


@pytest.mark.parametrize(
    ("drawn", "decks", "position"),
    [
        ("Ah Ad Ac As Kh", 1, None),
        ("Ah Kh Ah", 1, 2),
        ("Ah Ah Ah", 2, 2),
        ("A A A A A", 1, 4),
        ("A A A A Ah", 1, 4),
        ("A A A A A A A A", 2, None),
    ],
)
def test_a_deck_holds_one_of_each_card_and_four_of_each_rank(drawn, decks, position):
    assert first_surplus(cards(drawn), decks) == position


def test_a_fifth_card_of_a_rank_takes_a_second_deck():
    seen = {}
    assert [tally(seen, ace) for ace in cards("A A A A A")] == [1, 1, 1, 1, 2]


def test_a_card_that_is_put_back_is_no_longer_out_of_the_shoe():
    seen, (ace,) = {}, cards("Ah")
    assert [tally(seen, ace, copies) for copies in (1, 1, -1, 0)] == [1, 2, 1, 1]

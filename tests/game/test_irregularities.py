from typing import get_args

import pytest

from tests.tables import EUROPEAN, PROGRESSIVE, but
from trainer.game.irregularities import Mishap, can_happen, may_void, remedies, remedy
from trainer.game.settings import listed_values

USUAL = ("burn", "next-card", "offer-it", "deal-last", "dead-hand", "reshuffle", "void-round")
# The default first, then the others that a house may pick.
REMEDIES = {
    "face_up_card": ("burn", "next-card", "offer-it"),
    "unseen_card": ("next-card", "burn"),
    "seen_card": ("offer-it", "burn", "next-card"),
    "bank_overdraws": ("burn", "next-card"),
    "bank_missed": ("deal-last", "void-round"),
    "box_missed": ("dead-hand", "deal-last", "void-round"),
    "box_short": ("deal-last", "dead-hand", "void-round"),
    "shoe_runs_out": ("reshuffle", "void-round"),
}


def test_eight_mishaps_have_a_usual_remedy_which_a_house_may_change():
    assert {each: listed_values(f"remedy_{each}") for each in get_args(Mishap)} == REMEDIES
    for mishap, (usual, *_) in REMEDIES.items():
        assert remedy(PROGRESSIVE, mishap)[0] == usual


def test_any_other_mishap_has_its_clause_but_no_remedy_until_the_house_sets_one():
    assert remedy(PROGRESSIVE, "wrong_payment") == (None, "irregular.wrong-payment")


@pytest.mark.parametrize(
    ("mishap", "without"),
    [
        ("hole_card_shown", {"hole_card": False}),
        ("burn_missed", {"burn_cards": 0}),
        ("insurance_missed", {"insurance": "none"}),
        ("empty_box", {"seats": 1}),
    ],
)
def test_a_mishap_needs_the_thing_that_it_happens_to(mishap, without):
    assert can_happen(but(PROGRESSIVE, seats=2), mishap)
    assert not can_happen(but(PROGRESSIVE, **without), mishap)


def test_a_remedy_that_the_house_sets_is_offered_with_its_rivals():
    assert remedies(PROGRESSIVE) == USUAL
    assert remedies(but(EUROPEAN, remedy_hole_card_shown="play-on")) == USUAL
    rules = but(PROGRESSIVE, remedy_wrong_payment="right-amount")
    assert remedies(rules) == (*USUAL, "right-amount", "play-on")


@pytest.mark.parametrize(
    ("mishap", "ordered", "may"),
    [
        ("shoe_runs_out", "void-round", True),
        ("shoe_runs_out", "reshuffle", False),
        ("burn_missed", "unset", True),
        ("burn_missed", "play-on", False),
        ("wrong_payment", "unset", False),
    ],
)
def test_a_round_may_be_void_by_the_houses_remedy_or_where_it_has_set_none(mishap, ordered, may):
    assert may_void(but(PROGRESSIVE, **{f"remedy_{mishap}": ordered}), mishap) is may

from itertools import product

import pytest

from tests.tables import DOUBLE_ELEVEN, EUROPEAN, PROGRESSIVE, Position, but
from trainer.game import events as ev
from trainer.game.shoe import comes_after

TO_THE_DEALER = (ev.HandOver("officer", "floor-chief"), ev.HandOver("floor-chief", "dealer"))
TWO_DECKS = (ev.Fan(2, backs_up=True), ev.Shuffle(4))


def new_shoe(rules):
    return Position(rules).do(ev.TakeSeats(frozenset({1})), ev.NewShoe(rules.decks))


def washed():
    return new_shoe(PROGRESSIVE).do(*TO_THE_DEALER, ev.Count(), ev.Wash())


def steps_before_the_cut(rules):
    at, steps = new_shoe(rules), []
    while not isinstance(at.chores[0], ev.OfferCut):
        steps += at.due
        assert len(steps) < 50, "a step stays due"
        at.do(at.chores[0])
    return steps


def test_the_shoe_is_handed_over_counted_washed_shuffled_in_pairs_and_combed():
    assert steps_before_the_cut(PROGRESSIVE) == [
        *((chore, "shoe.handover") for chore in TO_THE_DEALER),
        (ev.Count(), "shoe.count"),
        (ev.Wash(), "shoe.wash"),
        *((chore, "shoe.shuffle") for chore in TWO_DECKS * 3),
        (ev.Comb(5, 5), "shoe.comb"),
    ]


@pytest.mark.parametrize("rules", [EUROPEAN, DOUBLE_ELEVEN])
def test_the_plain_ritual_is_count_wash_and_shuffle(rules):
    chores = [chore for chore, _ in steps_before_the_cut(rules)]
    assert chores == [ev.Count(), ev.Wash(), ev.Shuffle(None)]


@pytest.mark.parametrize("decks", range(2, 9))
def test_every_deck_is_fanned_once_and_an_odd_one_goes_alone(decks):
    steps = steps_before_the_cut(but(PROGRESSIVE, decks=decks))
    fans = [chore.decks for chore, _ in steps if isinstance(chore, ev.Fan)]
    assert fans == [2] * (decks // 2) + [1] * (decks % 2)


def test_the_officer_does_not_hand_the_cards_straight_to_the_dealer():
    refusal = new_shoe(PROGRESSIVE).refuses(ev.HandOver("officer", "dealer"))
    assert refusal == ("shoe.handover", "not-due")


def test_the_count_comes_before_the_wash():
    assert new_shoe(PROGRESSIVE).do(*TO_THE_DEALER).refuses(ev.Wash())[0] == "shoe.count"


@pytest.mark.parametrize("fan", [ev.Fan(1, True), ev.Fan(3, True), ev.Fan(2, False)])
def test_the_fan_is_of_two_decks_backs_up(fan):
    assert washed().refuses(fan)[0] == "shoe.shuffle"


def test_each_pair_of_decks_gets_four_shuffles_no_fewer_and_no_more():
    at = washed().do(ev.Fan(2, True))
    assert at.refuses(ev.Shuffle(5))[0] == "shoe.shuffle"
    assert at.do(*[ev.Shuffle(1)] * 3).refuses(ev.Fan(2, True))[0] == "shoe.shuffle"
    assert at.do(ev.Shuffle(1)).refuses(ev.Shuffle(1))[0] == "shoe.shuffle"


def test_where_no_number_is_set_the_dealer_may_shuffle_again_until_the_cut():
    at = new_shoe(EUROPEAN).do(ev.Count(), ev.Wash(), ev.Shuffle(1))
    assert at.allows(ev.Shuffle(1))
    assert not at.do(ev.OfferCut(1), ev.Cut(1, 100)).allows(ev.Shuffle(1))


def test_the_comb_waits_until_every_deck_is_shuffled():
    assert washed().do(*TWO_DECKS * 2).refuses(ev.Comb(5, 5))[0] == "shoe.shuffle"


@pytest.mark.parametrize("comb", [ev.Comb(4, 5), ev.Comb(5, 6), ev.Comb(10, 0)])
def test_the_comb_is_five_one_way_and_five_the_other(comb):
    assert washed().do(*TWO_DECKS * 3).refuses(comb)[0] == "shoe.comb"


@pytest.mark.parametrize("decks", [5, 7])
def test_a_shoe_has_the_houses_number_of_decks(decks):
    refusal = Position(EUROPEAN).refuses(ev.NewShoe(decks))
    assert refusal == ("shoe.decks", "wrong-number-of-decks")


def test_a_shuffle_that_nobody_counted_is_one_shuffle():
    at = washed().do(ev.Fan(2, True), ev.Shuffle(2), ev.Shuffle(None))
    assert at.chores == [ev.Shuffle(1)]
    assert at.allows(ev.Shuffle(None))


def test_one_chore_comes_after_another_if_it_first_falls_due_later():
    firsts = {type(chore): chore for chore, _ in steps_before_the_cut(PROGRESSIVE)}
    for (n, chore), (m, other) in product(enumerate(firsts.values()), repeat=2):
        assert comes_after(chore, other) == (n > m)

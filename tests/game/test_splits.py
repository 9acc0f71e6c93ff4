import pytest

from tests.tables import DOUBLE_ELEVEN, EUROPEAN, HOUSE_RULES, PROGRESSIVE, asked, but, pay, take
from trainer.game import events as ev

SPLIT = ev.Play(1, "split")
NO_PAIR = ("play.split", "not-a-pair")
ONE_CARD = ("play.split-aces", "split-ace-has-its-card")


@pytest.mark.parametrize(
    ("rules", "hand", "refusal"),
    [
        (PROGRESSIVE, "T K", None),
        (EUROPEAN, "Q J", None),
        (DOUBLE_ELEVEN, "Kh Ks", None),
        (DOUBLE_ELEVEN, "K Q", NO_PAIR),
        (PROGRESSIVE, "9 T", NO_PAIR),
    ],
)
def test_a_pair_is_of_one_value_or_in_double_eleven_of_one_rank(rules, hand, refusal):
    assert asked(rules, hand).refuses(SPLIT) == refusal


def test_a_hand_that_has_drawn_does_not_split():
    refusal = asked(PROGRESSIVE, "4 4").play("hit 4").refuses(SPLIT)
    assert refusal == ("play.split", "only-on-two-cards")


@pytest.mark.parametrize(("rules", "most"), [(PROGRESSIVE, 5), (DOUBLE_ELEVEN, 2)])
def test_a_box_has_no_more_hands_than_the_house_allows(rules, most):
    at = asked(rules, "8 8").play("split 8 " * (most - 1))
    assert len(at.hands()) == most
    assert at.refuses(SPLIT) == ("play.split", "too-many-hands")


def test_the_european_house_sets_no_limit():
    assert asked(EUROPEAN, "8 8").play("split 8 " * 12).allows(SPLIT)


def test_the_second_card_starts_a_hand_directly_after_the_one_it_left():
    assert asked(PROGRESSIVE, "K Q").play("split J split").hands() == ["K", "J", "Q"]


def test_a_hand_is_finished_before_the_next_gets_its_second_card():
    at = asked(PROGRESSIVE, "8 8").play("split T")
    assert at.chores == [ev.Ask(1, 1)]
    assert at.play("stand").due == [(ev.Deal(1, 2), "play.split")]


def test_a_house_may_give_both_second_cards_first():
    at = asked(but(PROGRESSIVE, split_order="second-cards-first"), "8 8").play("split T")
    assert at.chores == [ev.Deal(1, 2)]
    assert at.play("9").chores == [ev.Ask(1, 1)]


def test_each_hand_has_its_own_equal_stake_and_its_own_result():
    at = asked(PROGRESSIVE, "8 8").play("split 3 double T 7 stand").until(ev.Settle)
    assert set(at.chores) == {pay(1, 200, hand=1), take(1, 100, hand=2)}


def test_a_bust_split_hand_is_taken_before_the_next_gets_a_card():
    assert asked(PROGRESSIVE, "8 8").play("split 7 hit K").chores == [take(1, 100, hand=1)]


@pytest.mark.parametrize("rules", [PROGRESSIVE, DOUBLE_ELEVEN])
def test_split_aces_draw_as_any_hand(rules):
    assert asked(rules, "A A").play("split 4").allows(ev.Play(1, "hit"))


@pytest.mark.parametrize("word", ["hit", "double"])
def test_in_the_european_house_a_split_ace_gets_one_card(word):
    at = asked(EUROPEAN, "A A").play("split 8")
    assert at.chores == [ev.Deal(1, 2)]
    assert at.refuses(ev.Play(1, word)) == ONE_CARD


def test_a_one_card_ace_that_pairs_again_may_only_split_or_stand():
    at = asked(EUROPEAN, "A A").play("split A")
    assert at.allows(SPLIT)
    assert at.allows(ev.Play(1, "stand"))
    assert at.refuses(ev.Play(1, "hit")) == ONE_CARD


def test_a_house_may_split_aces_only_once():
    at = asked(but(PROGRESSIVE, resplit_aces=False), "A A").play("split A")
    assert at.refuses(SPLIT) == ("play.split-aces", "aces-split-once")
    at = asked(but(EUROPEAN, resplit_aces=False), "A A").play("split A")
    assert at.chores == [ev.Deal(1, 2)]


@pytest.mark.parametrize("rules", HOUSE_RULES.values(), ids=HOUSE_RULES)
@pytest.mark.parametrize(("pair", "drawn"), [("A A", "K Q"), ("K K", "A A")])
@pytest.mark.parametrize(("bank", "net"), [("T 9", 200), ("T 5 6", 0), ("T A", -200)])
def test_21_in_two_cards_after_a_split_is_no_blackjack(rules, pair, drawn, bank, net):
    still_to_draw = " ".join(bank.split()[1 + rules.hole_card :])
    assert asked(rules, pair, bank=bank).finish(f"split {drawn} {still_to_draw}").net() == net


def test_a_card_asked_for_on_the_second_hand_goes_to_it():
    assert asked(PROGRESSIVE, "8 8").play("split T stand 2 hit").chores == [ev.Deal(1, 2)]


def test_a_split_ace_that_draws_an_ace_is_not_asked_once_the_box_has_all_its_hands():
    assert asked(but(EUROPEAN, most_hands=2), "A A").play("split A").chores == [ev.Deal(1, 2)]


def test_aces_that_may_not_split_again_are_refused_for_that_and_not_for_their_one_card():
    at = asked(but(EUROPEAN, resplit_aces=False), "A A").play("split A")
    assert at.refuses(SPLIT) == ("play.split-aces", "aces-split-once")
    assert at.refuses(ev.Play(1, "hit")) == ONE_CARD
    full = asked(but(EUROPEAN, most_hands=2), "A A").play("split A")
    assert full.refuses(SPLIT) == ("play.split", "too-many-hands")
    assert asked(EUROPEAN, "8 8", "T 9").refuses(ev.Play(2, "split"))[1] == "out-of-turn"


def test_aces_that_ask_too_soon_to_split_again_are_refused_only_for_that():
    at = asked(but(EUROPEAN, split_order="second-cards-first"), "A A").play("split A")
    assert at.refuses(SPLIT) == ("play.turn", "out-of-turn")

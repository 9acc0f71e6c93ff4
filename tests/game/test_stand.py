import pytest

from tests.tables import DOUBLE_ELEVEN, EUROPEAN, PROGRESSIVE, asked
from trainer.game import events as ev

STAND = ev.Play(1, "stand")
TOO_LOW = ("play.stand", "too-low-to-stand")


@pytest.mark.parametrize("hand", ["2 2", "5 6", "9 2"])
def test_nobody_stands_under_12_in_the_progressive_house(hand):
    assert asked(PROGRESSIVE, hand).refuses(STAND) == TOO_LOW


@pytest.mark.parametrize("hand", ["T 2", "A A", "A 2"])
def test_12_may_stand_hard_or_soft(hand):
    assert asked(PROGRESSIVE, hand).allows(STAND)


@pytest.mark.parametrize("script", ["hit 7", "split 9", "split T stand 9"])
def test_the_lowest_stand_binds_drawn_and_split_hands_too(script):
    at = asked(PROGRESSIVE, "2 2").play(script)
    assert at.refuses(ev.Play(1, "stand", at.chores[0].hand)) == TOO_LOW


@pytest.mark.parametrize("rules", [EUROPEAN, DOUBLE_ELEVEN])
def test_the_other_houses_let_any_total_stand(rules):
    assert asked(rules, "2 2").allows(STAND)


def test_a_hand_that_has_stood_takes_no_card():
    at = asked(EUROPEAN, "T 3", "T 4").play("stand")
    assert at.refuses(ev.Play(1, "hit")) == ("play.turn", "out-of-turn")

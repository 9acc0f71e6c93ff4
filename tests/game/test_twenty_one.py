import pytest

from tests.tables import HOUSE_RULES, PROGRESSIVE, asked, but, take
from trainer.game import events as ev

HIT = ev.Play(1, "hit")
each_house = pytest.mark.parametrize("rules", HOUSE_RULES.values(), ids=HOUSE_RULES)


@each_house
def test_20_may_draw(rules):
    assert asked(rules, "K Q").allows(HIT)


@each_house
@pytest.mark.parametrize("hand", ["T 6", "A 5"])
def test_21_takes_no_card_and_is_not_asked(rules, hand):
    at = asked(rules, hand, "T 7").play("hit 5")
    assert at.refuses(HIT) == ("play.twenty-one", "hand-has-21")
    assert at.chores == [ev.Ask(2)]


def test_a_house_may_give_a_card_on_21_but_not_on_a_blackjack():
    rules = but(PROGRESSIVE, card_on_21=True)
    assert asked(rules, "T 6").play("hit 5").allows(HIT)
    assert asked(rules, "A K", "T 7").refuses(HIT)[0] == "play.twenty-one"


@each_house
def test_22_is_taken_at_once_before_the_next_box_is_asked(rules):
    at = asked(rules, "T 6", "T 7").play("hit 6")
    assert at.due == [(take(1, 100), "play.bust")]
    assert at.refuses(HIT) == ("play.bust", "hand-is-bust")
    assert not at.allows(ev.Play(2, "stand"))


def test_a_bust_hand_has_lost_even_if_the_bank_busts_too():
    at = asked(PROGRESSIVE, "T 6", "T 7", bank="T 6").finish("hit 6 stand 6")
    assert (at.net(1), at.net(2)) == (-100, 100)

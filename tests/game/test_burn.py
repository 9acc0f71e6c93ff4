import pytest

from tests.tables import DOUBLE_ELEVEN, EUROPEAN, PROGRESSIVE, Position, bet, but, dealt
from trainer.game import events as ev

ON_A_NEW_DEALER = but(PROGRESSIVE, burn_when="shoe-and-dealer")


def fresh(rules):
    return Position(rules).do(ev.NewShoe(rules.decks, ready=True), bet(1))


def second_round(rules, *between):
    return fresh(rules).deal("T 9", bank="T 8").play("stand").clear().do(*between, bet(1))


@pytest.mark.parametrize(
    ("rules", "count"),
    [(PROGRESSIVE, 1), (EUROPEAN, 5), (DOUBLE_ELEVEN, 1)]
    + [(but(PROGRESSIVE, burn_cards=count), count) for count in (2, 3, 4)],
)
def test_a_fresh_shoe_starts_with_the_houses_burn(rules, count):
    at = fresh(rules)
    assert at.due == [(ev.Burn(count, "discards"), "deal.burn")]
    assert at.refuses(ev.Deal(1))[0] == "deal.burn"
    assert at.refuses(ev.Burn(count + 1))[0] == "deal.burn"
    assert at.do(ev.Burn(count)).chores == [ev.Deal(1)]


def test_a_house_may_burn_nothing():
    assert fresh(but(PROGRESSIVE, burn_cards=0)).chores == [ev.Deal(1)]


def test_the_burned_card_goes_to_the_discards():
    assert fresh(PROGRESSIVE).refuses(ev.Burn(1, "shoe"))[0] == "deal.burn"


def test_cards_may_be_burned_one_at_a_time():
    assert fresh(EUROPEAN).do(ev.Burn(1), ev.Burn(1)).chores == [ev.Burn(3)]


def test_the_burn_is_made_once_a_shoe():
    at = second_round(PROGRESSIVE, ev.ChangeDealer())
    assert at.chores == [ev.Deal(1)]
    assert at.refuses(ev.Burn(1))[0] == "deal.burn"


def test_a_house_may_burn_every_round():
    assert second_round(but(PROGRESSIVE, burn_when="round")).chores == [ev.Burn(1)]


def test_a_house_may_also_burn_on_a_change_of_dealer():
    assert second_round(ON_A_NEW_DEALER).chores == [ev.Deal(1)]
    at = second_round(ON_A_NEW_DEALER, ev.ChangeDealer())
    assert at.chores == [ev.Burn(1)]
    assert at.deal("T 9", bank="T 8").play("stand").clear().chores == []


def test_a_dealer_who_takes_over_before_the_cards_are_cleared_burns_too():
    at = dealt(ON_A_NEW_DEALER, "T 9", bank="T 8").finish("stand").do(ev.ChangeDealer())
    assert at.clear().chores == [ev.Burn(1)]


def test_a_burn_of_no_cards_is_no_burn():
    assert fresh(EUROPEAN).refuses(ev.Burn(0))[0] == "deal.burn"


def test_a_table_joined_mid_shoe_owes_only_the_burn_of_every_round():
    assert Position(ON_A_NEW_DEALER).chores == []
    assert Position(but(PROGRESSIVE, burn_when="round")).chores == [ev.Burn(1)]

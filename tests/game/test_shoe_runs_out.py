import pytest

from tests.tables import PROGRESSIVE, asked, but
from trainer.game import events as ev
from trainer.game.irregularities import running_out
from trainer.game.table import Shoe

VOIDS = but(PROGRESSIVE, remedy_shoe_runs_out="void-round")


def in_mid_round(drawn, rules=PROGRESSIVE):
    """Six cards of a shoe of 52 are on the table."""
    at = asked(rules, "T 2", "9 8")
    at.table.shoe = Shoe(decks=1, drawn=drawn)
    return at


@pytest.mark.parametrize(
    ("rules", "drawn", "wanted", "outcome"),
    [
        (PROGRESSIVE, 51, 1, None),
        (PROGRESSIVE, 52, 1, ev.ShoeRunsOut(void=False)),
        (VOIDS, 52, 1, ev.ShoeRunsOut(void=True)),
        (PROGRESSIVE, 52, 46, ev.ShoeRunsOut(void=False)),
        (PROGRESSIVE, 52, 47, ev.ShoeRunsOut(void=True)),
    ],
)
def test_an_empty_shoe_gets_the_houses_remedy_if_the_discards_allow(rules, drawn, wanted, outcome):
    assert running_out(in_mid_round(drawn, rules).table, rules, wanted) == outcome


def test_a_shoe_of_unknown_size_never_runs_out():
    assert running_out(asked(PROGRESSIVE, "T 2").table, PROGRESSIVE, 1) is None


def test_a_round_that_is_finished_from_the_discards_is_the_last_of_the_shoe():
    at = in_mid_round(52).do(ev.ShoeRunsOut(void=False))
    assert (at.chores, at.table.shoe.drawn) == ([ev.Ask(1)], 6)
    assert at.play("stand stand").clear().chores == [ev.NewShoe(6)]


def test_a_void_round_returns_every_bet_that_is_still_open():
    at = in_mid_round(51).play("hit K").until(ev.Ask).do(ev.ShoeRunsOut(void=True))
    assert (at.chores, at.net(1), at.net(2)) == ([ev.Clear()], -100, 0)
    assert [hand.wagers[0].outcome for hand in at.table.hands()] == ["take", "push"]


def test_a_void_round_ends_the_shoe_even_if_the_last_round_card_is_still_in_it():
    at = in_mid_round(50).do(ev.ShoeRunsOut(void=True))
    assert at.clear().chores == [ev.NewShoe(6)]


def test_only_the_round_that_was_voided_is_void():
    at = in_mid_round(52)
    assert at.table.void is False
    assert at.do(ev.ShoeRunsOut(void=True)).table.void is True
    assert at.clear().table.void is False

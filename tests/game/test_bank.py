import pytest

from tests.tables import EUROPEAN, HOUSE_RULES, PROGRESSIVE, asked, but, dealt, insure
from trainer.game import events as ev
from trainer.game.bank import lowest_stand

DRAW, STAND, BUST = ev.Deal(ev.BANK), ev.Stop(ev.BANK), ev.Stop(ev.BANK, bust=True)
SOFT_17 = but(EUROPEAN, bank_draws_soft_17=True)


def bank_holding(rules, hand):
    still_to_draw = " ".join(hand.split()[1 + rules.hole_card :])
    at = asked(rules, "T 8", bank=hand).play(f"stand {still_to_draw}")
    return at.until(ev.Deal | ev.Stop)


@pytest.mark.parametrize("rules", HOUSE_RULES.values(), ids=HOUSE_RULES)
@pytest.mark.parametrize(
    ("hand", "chore"),
    [
        ("T 6", DRAW),
        ("A 5", DRAW),
        ("5 A T", DRAW),
        ("T 7", STAND),
        ("A 6", STAND),
        ("2 4 A", STAND),
        ("T 6 A", STAND),
        ("T 6 5", STAND),
        ("T 6 6", BUST),
    ],
)
def test_the_bank_draws_to_16_and_stands_on_every_17(rules, hand, chore):
    at = bank_holding(rules, hand)
    assert at.due == [(chore, "bank.draw")]
    assert at.refuses(STAND if chore == DRAW else DRAW) == ("bank.draw", "not-due")


@pytest.mark.parametrize(
    ("hand", "chore"), [("A 6", DRAW), ("2 4 A", DRAW), ("A 7", STAND), ("A 6 T", STAND)]
)
def test_a_house_may_draw_on_soft_17(hand, chore):
    assert bank_holding(SOFT_17, hand).chores == [chore]


def test_the_bank_draws_on_16_even_when_it_is_ahead():
    assert asked(PROGRESSIVE, "T 2", bank="T 6").finish("stand K").net() == 100


@pytest.mark.parametrize(("hand", "script"), [("T 6", "hit K"), ("A K", "")])
def test_with_nothing_left_to_decide_the_hole_card_is_turned_and_no_more(hand, script):
    at = dealt(PROGRESSIVE, hand, bank="5 6").play(script).until(ev.Reveal)
    assert at.do(ev.Reveal(ev.BANK)).due == [(STAND, "bank.nothing-left")]


@pytest.mark.parametrize(
    ("hand", "shown", "script", "bank"),
    [
        ("T 6", "A", "hit K", "A"),
        ("A K", "9", "", "9"),
        ("A K", "Q", "2", "Q 2"),
        ("A K", "A", "2", "A 2"),
    ],
)
def test_with_no_hole_card_a_second_is_taken_only_if_a_blackjack_waits(hand, shown, script, bank):
    assert dealt(EUROPEAN, hand, bank=shown).finish(script).bank == bank


def test_insurance_on_a_bust_hand_waits_on_the_banks_second_card():
    at = dealt(EUROPEAN, "T 6", bank="A").do(insure(1, 50)).play("hit K").until(ev.Deal)
    assert at.due == [(DRAW, "bank.nothing-left")]
    assert at.finish("2").net() == -150


def test_a_drawn_or_split_21_is_still_in_play():
    assert asked(EUROPEAN, "T 6", bank="5").finish("hit 5 6 T").net() == 0
    assert asked(EUROPEAN, "A A", bank="5").finish("split K K 6 T").net() == 0


def test_a_house_may_always_play_the_bank_out():
    at = asked(but(EUROPEAN, bank_always_draws=True), "T 6", bank="5")
    assert at.finish("hit K 6 7").bank == "5 6 7"


def test_the_bank_does_not_draw_for_a_bust_that_was_left_on_the_table():
    at = asked(PROGRESSIVE, "T 6", bank="9 5").play("hit K").blunder(ev.Reveal(ev.BANK))
    assert at.due == [(STAND, "bank.nothing-left")]


def test_the_lowest_total_that_stands_is_17():
    assert lowest_stand(EUROPEAN) == 17

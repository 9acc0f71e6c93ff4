"""The engine can play a wrong rule, though no house may have one."""

from decimal import Decimal

import pytest
from msgspec.structs import replace

from trainer.files.rulebooks import shipped
from trainer.game import events as ev
from trainer.game.cards import parse_card
from trainer.game.effects import apply
from trainer.game.misconceptions import misconceptions
from trainer.game.settings import listed_values
from trainer.game.settling import owed
from trainer.game.table import Stage, Table

RULES = shipped("progressive").settings
SPLIT = {"split_ace_21": "blackjack", "split_ten_21": "blackjack"}
SPLIT_ODDS = dict.fromkeys(SPLIT, "blackjack-odds")


def settled(hand, bank, rules):
    """On a stake of 10. A hand with a bar in it was split."""
    table = Table()
    apply(table, ev.Bet(1, Decimal(10)))
    for card in hand.split():
        apply(table, ev.Play(1, "split") if card == "|" else ev.Deal(1, card=parse_card(card)))
    for card in bank.split():
        apply(table, ev.Deal(ev.BANK, card=parse_card(card)))
    table.stage, first = Stage.SETTLE, table.hand(1)
    step = owed(table, rules, first, first.wagers[0]).chore
    return f"{step.outcome} {step.amount:.0f}"


@pytest.mark.parametrize(
    ("changes", "hand", "bank", "by_the_house", "by_the_belief"),
    [
        ({"ties": "take"}, "T 8", "9 9", "push 0", "take 10"),
        ({"ties": "pay"}, "T 8", "9 9", "push 0", "pay 10"),
        ({"ties": "take"}, "A K", "A K", "push 0", "push 0"),
        ({"blackjack_beats_21": "no"}, "A K", "7 7 7", "pay 15", "push 0"),
        ({"blackjack_beats_21": "no"}, "7 7 7", "A K", "take 10", "push 0"),
        (SPLIT, "A A | K", "T 9", "pay 10", "pay 15"),
        (SPLIT, "K K | A", "7 7 7", "push 0", "pay 15"),
        (SPLIT, "A A | K", "A K", "take 10", "push 0"),
        (SPLIT, "8 8 | 3 K", "T 9", "pay 10", "pay 10"),
        (SPLIT_ODDS, "A A | K", "T 9", "pay 10", "pay 15"),
        (SPLIT_ODDS, "A A | K", "7 7 7", "push 0", "push 0"),
        (SPLIT_ODDS, "A A | K", "A K", "take 10", "take 10"),
    ],
)
def test_a_hand_is_settled_as_the_believer_would(changes, hand, bank, by_the_house, by_the_belief):
    assert changes in [each for _, each in misconceptions(RULES)]
    assert settled(hand, bank, RULES) == by_the_house
    assert settled(hand, bank, replace(RULES, **changes)) == by_the_belief


def test_no_verdict_can_rest_on_a_misconception():
    for name, changes in misconceptions(RULES):
        if name != "suit-is-ignored":  # a house may set any prize
            assert not any(value in listed_values(each) for each, value in changes.items())


@pytest.mark.parametrize(("believed", "other"), [("A A | K", "K K | A"), ("K K | A", "A A | K")])
def test_split_aces_and_split_tens_each_have_their_own_rule(believed, other):
    rules = replace(
        RULES, **{"split_ace_21" if believed[0] == "A" else "split_ten_21": "blackjack"}
    )
    assert (settled(believed, "T 9", rules), settled(other, "T 9", rules)) == ("pay 15", "pay 10")


def test_each_belief_keeps_its_name_and_is_one_step_from_the_houses_rule():
    two, three = {"two_suited_sevens_prize": 1000}, {"three_suited_sevens_percent": 10}
    assert list(misconceptions(RULES)) == [
        ("bank-stops-short", {"bank_draws_to": 15}),
        ("bank-draws-on", {"bank_draws_to": 17}),
        ("tie-is-taken", {"ties": "take"}),
        ("tie-is-paid", {"ties": "pay"}),
        ("blackjack-ties-21", {"blackjack_beats_21": "no"}),
        ("blackjack_pays", {"blackjack_pays": "2:1"}),
        ("split-21-as-blackjack", SPLIT),
        ("split-21-as-blackjack", SPLIT_ODDS),
        ("insurance_pays", {"insurance_pays": "1:1"}),
        ("insurance_pays", {"insurance_pays": "3:2"}),
        ("lowest_stand", {"lowest_stand": 13}),
        ("absent_draws_to", {"absent_draws_to": 10}),
        ("suit-is-ignored", two),
        ("suit-is-ignored", three),
        ("suit-is-ignored", two | three),
    ]
    assert "lowest_stand" not in dict(misconceptions(replace(RULES, lowest_stand="any")))

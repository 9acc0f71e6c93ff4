"""What changed between two rulebooks, and an example of each setting."""

from collections import Counter
from decimal import Decimal
from itertools import pairwise, permutations
from random import Random

import pytest
from msgspec.structs import replace

from tests.play.random_houses import but, random_book, with_money
from trainer.drills.changes.differences import (
    answers_differ,
    differences,
    differing,
    former_answers,
    sitting,
)
from trainer.drills.examples.settings import example
from trainer.drills.sets.papers import fill, plan_changes
from trainer.files.rulebooks import HOUSES, shipped
from trainer.game.rulebook import Text
from trainer.game.settings import NAMES, applies, contradictions, listed_values
from trainer.questions.grading import is_right
from trainer.questions.question import action
from trainer.shift.reasking import key_under
from trainer.words.changes import answer_in_words, worded_against
from trainer.words.language import language

PROGRESSIVE, EUROPEAN = shipped("progressive"), shipped("european")
CHOICES = [name for name in NAMES if len(listed_values(name)) > 1]
ACCEPT, REFUSE = (action("accept"),), (action("refuse"),)
NO_ROUND_DIFFERS = {
    "progressive": {"ace_table"},  # it only decides which clause is quoted
    "european": {"peek"},  # no hole card
    # Doubles on 11 only, two hands at most, and no insurance on the bank's ace.
    "double-eleven": {"double_ace_as_one", "resplit_aces", "even_money"},
    # The peek finds a blackjack before anybody splits or doubles.
    "american": {"bank_blackjack_takes_splits", "bank_blackjack_takes_doubles"},
}


def shown(old, new):
    return {each.name: each.question for each in differences(old, new)}


def assert_the_old_answer_is_wrong(question, old):
    former = former_answers(question)
    assert former == () or not all(is_right(question, each) for each in former)
    assert old.name.es in worded_against(old, question).why.es


@pytest.mark.parametrize("house", HOUSES)
def test_every_setting_that_can_change_a_round_has_an_example(house):
    book = shipped(house)
    found = {name: example(book, name) for name in CHOICES if applies(name, book.settings)}
    assert {name for name, each in found.items() if not each} == NO_ROUND_DIFFERS[house]
    for name, each in found.items():
        if each:
            assert each == example(book, name)
            assert each.readings[0].value == getattr(book.settings, name)
            told = {
                answer_in_words(language("es"), each.question, r.answers) for r in each.readings
            }
            assert len(told) == len(each.readings) > 1


def test_an_example_gives_each_values_answer():
    found = example(PROGRESSIVE, "blackjack_pays")
    (stake,) = (bet.stake for s in found.question.scene.seats for h in s.hands for bet in h.bets)
    paid = {r.value: Decimal(r.answers[0].values[0][1]) for r in found.readings}
    odds = {"3:2": Decimal("1.5"), "6:5": Decimal("1.2"), "1:1": 1}
    assert paid == {name: stake * each * 2 // 1 / 2 for name, each in odds.items()}


def test_an_example_leaves_out_the_answer_that_is_let_pass_by_the_letter():
    readings = example(PROGRESSIVE, "card_on_21").readings
    assert [(r.value, r.answers) for r in readings] == [(False, REFUSE), (True, ACCEPT)]


def test_a_detail_of_what_the_house_lacks_has_no_example():
    assert example(EUROPEAN, "sevens_start") is None


@pytest.mark.parametrize("name", CHOICES)
def test_any_one_change_is_shown_in_one_direction_at_least(name):
    base = but(
        PROGRESSIVE, behind_amount="within-limits", behind_most_bets=3, double_on=(9, 10, 11)
    )
    books = [but(base, **{name: value}) for value in listed_values(name)]
    books = [book for book in books if not any(contradictions(book.settings))]
    for one, another in pairwise(books):
        if name != "ace_table":
            assert shown(one, another)[name] or shown(another, one)[name]


@pytest.mark.parametrize(("old", "new"), list(permutations(HOUSES, 2)))
def test_the_drill_and_the_quiz_ask_only_what_differs_and_all_of_it(old, new):
    old, new = shipped(old), shipped(new)
    names = [name for name, question in shown(old, new).items() if question]
    slots = plan_changes(old, new, 2 * len(names), Random(1))
    assert Counter(slot.change for slot in slots) == dict.fromkeys(names, 2)
    paper, drill = fill(new, slots, Random(2), old), sitting(old, new, Random(3))
    assert [q.rests_on for q in paper] == [slot.rests_on for slot in slots]
    assert len(drill) >= len(names)
    for question in paper + drill:
        assert_the_old_answer_is_wrong(question, old)
        assert question.clause in new.clauses
        assert key_under(question, new).accepted == question.accepted


def test_a_short_quiz_gets_the_differences_that_are_scored():
    assert not any(slot.rests_on for slot in plan_changes(EUROPEAN, PROGRESSIVE, 6, Random(1)))


def test_what_the_old_house_lacks_is_asked():
    drill = sitting(EUROPEAN, PROGRESSIVE, Random(1))
    novel = Counter(question.skill for question in drill if former_answers(question) == ())
    assert novel == {"sevens": 3, "absent": 3}


def test_a_rule_that_only_allows_more_is_reported_as_not_shown():
    any_order = but(PROGRESSIVE, settling_order="any")
    assert shown(PROGRESSIVE, any_order) == {"settling_order": None}
    assert plan_changes(PROGRESSIVE, any_order, 5, Random(1)) == []
    assert shown(any_order, PROGRESSIVE)["settling_order"]


def test_changed_limits_are_asked():
    dearer = with_money(PROGRESSIVE, "10 2000 20", "1 5 25 100")
    found = shown(PROGRESSIVE, dearer)
    answers = {name: (former_answers(q), q.accepted) for name, q in found.items()}
    assert answers["limits.min"] == (ACCEPT, REFUSE)
    assert answers["limits.max"] == (REFUSE, ACCEPT)
    assert set(answers["limits.jackpot_stake"]) == {ACCEPT, REFUSE}
    was, now = (Decimal(each[0].values[0][1]) for each in answers["limits.chip"])
    assert was - now == Decimal("0.50")


def test_one_change_still_makes_a_whole_sitting():
    drill = sitting(PROGRESSIVE, but(PROGRESSIVE, blackjack_pays="6:5"), Random(1))
    assert [question.clause for question in drill] == ["pay.blackjack"] * 8


def test_wording_basis_and_what_does_not_apply_change_no_answer():
    same = replace(
        but(EUROPEAN, sevens_on_bust=False, ace_table=True),
        name=Text("Other", "Otra"),
        basis=dict.fromkeys(NAMES, "confirmed"),
        limits=replace(EUROPEAN.limits, jackpot_stake=Decimal(99)),
        clauses={},
    )
    assert not answers_differ(EUROPEAN, same)
    assert not answers_differ(PROGRESSIVE, but(PROGRESSIVE, ace_table=False))
    assert sitting(EUROPEAN, same, Random(1)) == []
    assert answers_differ(PROGRESSIVE, but(PROGRESSIVE, sevens_on_bust=False))
    assert differing(EUROPEAN, but(EUROPEAN, jackpot=True, sevens_on_bust=False)) == ["jackpot"]


@pytest.mark.parametrize("seed", range(6))
def test_any_two_rulebooks_give_a_drill_and_a_quiz(seed):
    rng = Random(seed)
    old, new = random_book(rng), random_book(rng)
    slots = plan_changes(old, new, 30, rng)
    paper = fill(new, slots, rng, old)
    assert [q.rests_on for q in paper] == [slot.rests_on for slot in slots]
    assert len(paper) == 30
    for question in paper + sitting(old, new, rng):
        assert_the_old_answer_is_wrong(question, old)


def test_a_colleagues_settlement_is_checked_against_a_stake_that_can_be_seen():
    late = but(PROGRESSIVE, surrender="late")
    drills = (sitting(PROGRESSIVE, late, Random(seed)) for seed in range(3))
    checks = [q for drill in drills for q in drill if q.skill == "irregularities"]
    assert {question.accepted[0].verb for question in checks} == {"carry-on", "stop-and-call"}
    for question in checks:
        (hand,) = question.scene.seats[question.scene.focus - 1].hands
        taken, half = question.story[-1].values["step"].amount, hand.bets[0].stake / 2
        assert hand.bets[0].outcome is None
        assert (question.accepted[0].verb == "carry-on") == (0 <= taken - half < late.limits.chip)

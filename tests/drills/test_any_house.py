"""What must hold of every drill under any valid rulebook. TRAINER_HOUSES=2000 tries more."""

from collections import Counter
from decimal import Decimal
from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from tests.drills.drawn import assert_possible
from tests.drills.seen import RECKONINGS, told
from tests.play.random_houses import HOW_MANY, but, confirmed, random_book
from trainer.drills import DRILLS, drill_for, offered
from trainer.drills.examples.handbook import figures
from trainer.drills.kit.query import Key
from trainer.drills.sets import mixing
from trainer.files.rulebooks import HOUSES, shipped
from trainer.questions.grading import can_give
from trainer.shift.reasking import key_under
from trainer.words.language import language
from trainer.words.questions import sentence_of, worded

BOOKS = [*map(shipped, HOUSES), *(random_book(Random(seed)) for seed in range(HOW_MANY))]
AMERICAN = confirmed(shipped("american"))


def drawn(book, skill, seeds):
    runs = (run for seed in seeds for run in DRILLS[skill].sitting(book, seed, {}))
    return [question for run in runs for question in run]


@pytest.mark.parametrize("skill", DRILLS)
def test_every_question_is_possible_answerable_and_rightly_keyed(skill):
    for seed, book in enumerate(BOOKS):
        for question in drawn(book, skill, [seed]) if DRILLS[skill] in offered(book) else ():
            assert_possible(question.scene, book)
            assert_possible(question.after, book)
            assert all(can_give(question.controls, each) for each in question.accepted)
            assert worded(question).clause in book.clauses
            assert key_under(question, book) == Key(question.accepted, question.rests_on)
            assert question.facts.json.endswith(",[]]") or skill == "irregularities", (
                "never so here"
            )
            assert question.why.code != "out-of-turn"
            if skill in RECKONINGS:
                assert question.accepted[0] == RECKONINGS[skill](question, book), (seed, question)


@pytest.mark.parametrize("skill", RECKONINGS)
def test_in_another_house_a_question_is_moot_or_has_that_houses_answer(skill):
    asked = 0
    for seed, (book, other) in enumerate(pairwise(BOOKS)):
        on_the_sign = replace(other, limits=book.limits)
        for question in drawn(book, skill, [seed]) if DRILLS[skill] in offered(book) else ():
            if key := key_under(question, other):
                asked += 1
                assert key.accepted[0] == RECKONINGS[skill](question, on_the_sign), (seed, question)
    assert asked > 30


def test_mixed_sittings_sprints_and_the_handbook_come_out_whole():
    rng = Random(1)
    for book in BOOKS[: max(20, len(BOOKS) // 4)]:
        skills = [drill.skill for drill in offered(book)]
        runs = mixing.mixed(book, rng, dict.fromkeys(skills, 1))
        assert {run[0].skill for run in runs} == set(skills)
        assert len(mixing.sprint(book, rng, 40)) == 40
        assert all(drill_for(book, clause).skill in skills for clause in book.clauses)
        for figure in (each for some in figures(book).values() for each in some):
            assert (
                max(Counter(figure.hand + figure.bank).values(), default=0) <= book.settings.decks
            )
            assert not figure.caption or sentence_of(language("es"), figure.caption)


@pytest.mark.parametrize(
    ("changes", "skill", "verb", "why"),
    [
        ({}, "results", "take-part", "surrendered"),
        ({}, "insurance", "pay", "took-even-money"),
        ({}, "insurance", "refuse", "even-money-not-open"),
        ({}, "insurance", "take", "insurance-loses-on-the-peek"),
        ({}, "bank", "peek", "peeks-under"),
        ({}, "bank", "turn", "nobody-plays"),
        ({}, "bank", "carry-on", "first-with-a-choice"),
        ({}, "requests", "refuse", "must-be-exactly"),
        ({"double_for_less": True}, "requests", "refuse", "at-most"),
        ({"blackjack_pays": "6:5"}, "payouts", "pay", "rounded"),
        ({"cut_offer": "nobody"}, "cut", "offer-cut", "no-player-cuts"),
        ({"insurance": "none", "even_money": False}, "bets", "refuse", "not-offered"),
        (
            {"peek": "no", "bank_blackjack_takes_doubles": False},
            "results",
            "take-part",
            "added-to-double",
        ),
        ({"peek": "no", "bank_blackjack_takes_splits": False}, "results", "push", "added-to-split"),
    ],
)
def test_a_rule_that_the_house_has_is_taught_and_scored(changes, skill, verb, why):
    questions = drawn(but(AMERICAN, **changes), skill, range(12))
    scored = [q for q in questions if (q.accepted[0].verb, q.rests_on) == (verb, ())]
    assert sum(why in {note.code for note in (q.why, *q.why.more)} for q in scored) > 1


@pytest.mark.parametrize(("draws", "verb"), [(True, "draw"), (False, "stand")])
def test_the_bank_meets_a_soft_17_in_most_sittings(draws, verb):
    questions = drawn(but(AMERICAN, bank_draws_soft_17=draws), "bank", range(10))
    soft_17 = [
        q for q in questions if (q.why.code, q.why.values.get("total")) == ("total-soft", 17)
    ]
    assert len(soft_17) >= 10
    assert {question.accepted[0].verb for question in soft_17} == {verb}


def test_a_double_for_less_is_asked_for_and_paid_as_it_stands():
    book = but(AMERICAN, double_for_less=True)
    asked = [q for q in drawn(book, "requests", range(10)) if q.story[-1].amount]
    assert sum(question.accepted[0].verb == "accept" for question in asked) > 5
    bets = [
        q.scene.seats[q.scene.focus - 1].hands[0].bets[0] for q in drawn(book, "payouts", range(10))
    ]
    assert sum(bet.stake < 2 * (bet.opening or 0) for bet in bets) > 5


def test_what_a_surrender_leaves_stays_on_the_box():
    surrenders = [q for q in drawn(AMERICAN, "results", range(5)) if q.why.code == "surrendered"]
    assert surrenders
    for question in surrenders:
        (bet,) = question.after.seats[question.scene.focus - 1].hands[0].bets
        assert "gave-up" in told(question)
        assert bet.kept == bet.stake * Decimal("0.5")

"""Drill questions for exam papers."""

from collections import Counter
from functools import cache
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from tests.play.random_houses import random_book
from trainer.drills import DRILLS, offered
from trainer.drills.sets.papers import fill, plan
from trainer.drills.sets.slots import Slot
from trainer.drills.sets.standalone import fair_order, standing_alone
from trainer.files.rulebooks import HOUSES, shipped
from trainer.game.rulings import Note
from trainer.questions.grading import is_right
from trainer.words.questions import worded

every_drill = pytest.mark.parametrize(
    ("house", "skill"), [(house, d.skill) for house in HOUSES for d in offered(shipped(house))]
)
PROGRESSIVE = shipped("progressive")


@cache
def papers(house, skill):
    book = shipped(house)
    slots = plan(book, skill, 8, Random(1))
    return slots, [fill(book, slots, Random(seed)) for seed in range(10)]


def assert_fits(paper, slots):
    assert [(q.skill, q.clause, q.rests_on) for q in paper] == [
        (slot.skill, slot.clause, slot.rests_on) for slot in slots
    ]


@every_drill
def test_everybody_gets_the_same_mix_at_tables_of_their_own(house, skill):
    slots, issued = papers(house, skill)
    assert len(slots) == 8
    for paper in issued:
        assert_fits(paper, slots)
        assert [q.accepted[0].verb for q in paper] == [q.accepted[0].verb for q in issued[0]]
        assert all(worded(question).prompt.es for question in paper)
    assert len({tuple(question.scene for question in paper) for paper in issued}) == len(issued)


@every_drill
def test_one_answer_given_throughout_gets_half_at_most(house, skill):
    for paper in papers(house, skill)[1]:
        for guess in {question.accepted[0] for question in paper}:
            assert sum(is_right(question, guess) for question in paper) <= 4


@every_drill
def test_slots_are_unscored_only_where_the_drill_has_nothing_scored(house, skill):
    drawn = (DRILLS[skill].sitting(shipped(house), seed, {}) for seed in range(10))
    scored = any(not q.rests_on for runs in drawn for run in runs for q in standing_alone(run))
    assert {not slot.rests_on for slot in papers(house, skill)[0]} == {scored}


def test_a_plan_spreads_over_the_clauses():
    clauses = Counter(slot.clause for slot in plan(PROGRESSIVE, "bets", 12, Random(2)))
    assert len(clauses) >= 7
    assert max(clauses.values()) <= 3


def test_a_drill_that_the_house_lacks_gives_no_slots():
    assert plan(shipped("european"), "sevens", 3, Random(1)) == []


def test_stored_slots_give_the_same_paper():
    slots, issued = papers("progressive", "cut")
    stored = msgspec.json.decode(msgspec.json.encode(slots), type=list[Slot])
    assert fill(PROGRESSIVE, stored, Random(0)) == issued[0]


def test_a_slot_that_no_longer_matches_still_gets_a_scored_question_on_its_clause():
    stale = [replace(slot, shape="gone") for slot in papers("progressive", "payouts")[0][:2]]
    assert_fits(fill(PROGRESSIVE, stale, Random(1)), stale)


def test_the_first_card_is_asked_only_where_the_story_says_how_things_stand():
    burn, after_it, *_ = run = DRILLS["burn-and-deal"].questions(PROGRESSIVE, 1, "fresh-shoe")
    assert (burn.accepted[0].verb, after_it.accepted[0].verb) == ("burn", "deal")
    assert [q.scene for q in standing_alone(run)] == [q.scene for q in run if q is not after_it]


def test_a_later_question_is_told_what_the_first_was():
    runs = (DRILLS["bank"].questions(PROGRESSIVE, seed, "draw") for seed in range(20))
    later = [question for run in runs for question in standing_alone(run)[1:]]
    assert later
    assert all(question.story == (Note("boxes-have-played"),) for question in later)


def test_the_ritual_comes_in_its_own_order_among_shuffled_questions():
    ritual = DRILLS["shuffle"].questions(PROGRESSIVE, 1, "decks")
    ritual += DRILLS["shuffle"].questions(PROGRESSIVE, 1, "whole")
    paper = ritual + papers("progressive", "totals")[1][0]
    orders = [fair_order(paper, Random(seed)) for seed in range(5)]
    assert len(set(map(tuple, orders))) == 5
    for order in orders:
        assert sorted(order) == list(range(len(paper)))
        assert [n for n in order if n < len(ritual)] == list(range(len(ritual)))


@pytest.mark.parametrize("seed", range(4))
def test_any_rulebook_gives_full_papers(seed):
    rng = Random(seed)
    book = random_book(rng)
    slots = [slot for drill in offered(book) for slot in plan(book, drill.skill, 4, rng)]
    assert len(slots) == 4 * len(offered(book))
    for _ in range(3):
        assert_fits(fill(book, slots, rng), slots)

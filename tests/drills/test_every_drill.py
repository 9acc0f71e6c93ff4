"""What must hold for each drill in each house."""

from collections import Counter, defaultdict
from functools import cache

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.responses import every_response, passes, right_response
from trainer.drills import DRILLS, offered
from trainer.files.rulebooks import HOUSES, shipped
from trainer.game.rulebook import Text
from trainer.questions.question import Question
from trainer.words import labels
from trainer.words.questions import worded

pytestmark = pytest.mark.parametrize(
    ("house", "skill"), [(house, d.skill) for house in HOUSES for d in offered(shipped(house))]
)


@cache
def asked(house, skill):
    sittings = (DRILLS[skill].sitting(shipped(house), seed, {}) for seed in range(40))
    return [question for sitting in sittings for episode in sitting for question in episode]


def test_a_seed_fixes_the_questions_and_another_seed_changes_them(house, skill):
    book, drill = shipped(house), DRILLS[skill]
    assert drill.sitting(book, 7, {}) == drill.sitting(book, 7, {})
    assert len({repr(drill.sitting(book, seed, {})) for seed in range(30)}) == 30


def test_the_controls_are_the_same_in_every_question(house, skill):
    assert len({question.controls for question in asked(house, skill)}) == 1


def test_always_giving_the_same_answer_fails(house, skill):
    questions = asked(house, skill)[:400]
    for response in every_response(questions[0]):
        assert sum(passes(question, response) for question in questions) < len(questions) * 0.55


def test_the_wording_of_the_prompt_does_not_give_the_answer_away(house, skill):
    by_prompt = defaultdict(Counter)
    for question in asked(house, skill):
        by_prompt[question.prompt.code][question.accepted[0]] += 1
    best_guesses = sum(max(counts.values()) for counts in by_prompt.values())
    assert best_guesses < len(asked(house, skill)) * 0.65


@settings(max_examples=25, derandomize=True, deadline=None)
@given(seed=st.integers(0, 2**64))
def test_each_question_can_be_answered_told_and_stored(house, skill, seed):
    book = shipped(house)
    for episode in DRILLS[skill].sitting(book, seed, {}):
        assert episode[-1].pause != DRILLS[skill].brisk
        for question in map(worded, episode):
            assert passes(question, right_response(question))
            assert question.clause in book.clauses
            assert all(book.assumes(name) for name in question.rests_on)
            assert question.prompt.en != question.prompt.es
            stored = msgspec.json.encode(question)
            assert msgspec.json.decode(stored, type=Question[Text]) == question


def test_every_control_has_its_words(house, skill):
    assert skill in labels.SKILLS.keys() & labels.SKILL_SUMMARIES.keys()
    for control in asked(house, skill)[0].controls:
        assert control.verb in labels.VERBS
        assert {field.name for field in control.fields} <= labels.FIELDS.keys()

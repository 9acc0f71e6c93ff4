from random import Random

import pytest

from trainer.drills import drill_for
from trainer.drills.sets.mixing import variation
from trainer.files.rulebooks import HOUSES, shipped


def bears_on(book, question, clause):
    """The question cites the clause, or its answer hangs on one of the clause's settings."""
    settings = {name for line in book.clauses[clause].lines for name in line.settings}
    return question.clause == clause or not settings.isdisjoint(question.rests_on)


@pytest.mark.parametrize("house", HOUSES)
def test_every_clause_has_a_drill_that_really_asks_about_it(house):
    book = shipped(house)

    def is_asked(clause):
        sittings = (drill_for(book, clause).sitting(book, seed, {}) for seed in range(25))
        questions = (question for sitting in sittings for run in sitting for question in run)
        return any(bears_on(book, question, clause) for question in questions)

    assert [clause for clause in book.clauses if not is_asked(clause)] == []


def test_a_mistake_in_a_skill_that_the_house_does_not_drill_still_gets_a_variation():
    fresh = variation(shipped("european"), Random(1), "absent", "absent.play")
    assert (fresh.skill, fresh.clause) == ("bets", "absent.play")

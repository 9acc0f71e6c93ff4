"""Every rule that a trainee might hold, in every house with all its rules confirmed."""

import pytest

from trainer.drills import offered
from trainer.drills.changes.contrast import one_reading
from trainer.files.clause_wording import stock_sentence
from trainer.files.rulebooks import HOUSES, shipped
from trainer.school.diagnosis.occasions import parts_ways
from trainer.school.diagnosis.suspects import suspects
from trainer.words import beliefs
from trainer.words.language import LANGUAGES, language

BOOKS = [one_reading(shipped(house)) for house in HOUSES]


def single_rules(book):
    return [each for each in suspects(book, BOOKS) if not each.is_a_house]


@pytest.mark.parametrize("book", BOOKS, ids=lambda book: book.id)
def test_a_belief_is_looked_for_wherever_a_drill_can_show_it(book):
    questions = [q for drill in offered(book) for run in drill.sitting(book, 0, {}) for q in run]
    missed = {
        (suspect.name, question.clause)
        for suspect in single_rules(book)
        for question in questions
        if question.clause not in suspect.clauses and parts_ways(question, suspect.book)
    }
    assert missed == set()


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("book", BOOKS, ids=lambda book: book.id)
def test_each_belief_has_words_that_are_not_the_houses_own(book, code):
    for suspect in single_rules(book):
        setting, believed = suspect.settings[0], suspect.book.settings
        about = language(code), suspect.name, setting, believed
        rule = beliefs.own_sentence(*about) or stock_sentence(setting, believed)[code]
        assert beliefs.habit(*about)
        assert rule != stock_sentence(setting, book.settings)[code]

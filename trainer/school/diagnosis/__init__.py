"""Why a trainee goes wrong: which other rule, or other house, their answers follow."""

from collections import defaultdict
from datetime import timedelta
from random import Random
from weakref import WeakKeyDictionary

from msgspec import Struct

from trainer.drills.sets.standalone import Asked
from trainer.game.rulebook import Rulebook
from trainer.school import School
from trainer.school.diagnosis.beliefs import Belief, Inquiry
from trainer.school.diagnosis.probes import Prober
from trainer.school.diagnosis.suspects import suspects
from trainer.store import scored_answers
from trainer.store.people import Person
from trainer.store.scored_answers import Scored
from trainer.store.sittings import NOT_PRACTICE, Mode

__all__ = ["Belief", "Findings", "findings", "follow_ups", "of_trainee"]

WEEKS = 6
_MOST_ANSWERS = 2000
_FEWEST_TO_PROBE = 10  # answers, so that a beginner starts at the beginning
_PROBERS = WeakKeyDictionary[School, dict[str, tuple[list[Rulebook], Prober]]]()


class Findings(Struct, frozen=True):
    beliefs: list[Belief]
    answers: int  # that were gone through
    mistakes: int


def findings(school: School, trainee: Person, with_exams: bool = False) -> Findings:
    """The beliefs are by house, the latest practised first, then likeliest first.

    What rests on an exam's answers is for a supervisor's eyes only.
    """
    answers = _answers(school, trainee, with_exams)
    by_house: defaultdict[str, list[Scored]] = defaultdict(list)
    for each in answers:
        by_house[each.house].append(each)
    beliefs = [
        belief
        for house, theirs in by_house.items()
        if house in school.books
        for belief in _inquiry(school, school.book(house), theirs).beliefs()
    ]
    return Findings(beliefs, len(answers), sum(not each.correct for each in answers))


def follow_ups(school: School, trainee: Person, book: Rulebook, rng: Random) -> list[Asked]:
    """A few fresh questions on the rules that the trainee may have wrong.

    Left to chance, some come up twice a fortnight: too seldom to tell a belief from a slip.
    """
    answers = [each for each in _answers(school, trainee, False) if each.house == book.id]
    if len(answers) < _FEWEST_TO_PROBE:
        return []
    return _prober(school, book).questions(_inquiry(school, book, answers), rng)


def _answers(school: School, trainee: Person, with_exams: bool) -> list[Scored]:
    since = school.now() - timedelta(weeks=WEEKS)
    leaving_out = [
        mode for mode in (*NOT_PRACTICE, Mode.SPOT) if not (with_exams and mode is Mode.EXAM)
    ]
    with school.db.reading() as db:
        return scored_answers.latest(db, trainee.id, since, _MOST_ANSWERS, leaving_out)


def _inquiry(school: School, book: Rulebook, answers: list[Scored]) -> Inquiry:
    return Inquiry(answers, book, school.version_ids[book.id], _prober(school, book).suspects)


def _prober(school: School, book: Rulebook) -> Prober:
    """Kept until any house changes, as the other houses are among the suspects."""
    kept, books = _PROBERS.setdefault(school, {}), [book, *school.books.values()]
    if book.id not in kept or kept[book.id][0] != books:
        kept[book.id] = books, Prober(book, suspects(book, books))
    return kept[book.id][1]

"""Why a trainee goes wrong: which other rule, or other house, their answers follow."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from itertools import islice
from random import Random

from msgspec import Struct

from trainer.drills import DRILLS, mixing
from trainer.drills.alone import standing_alone
from trainer.game.rulebook import Rulebook
from trainer.school import School
from trainer.school.diagnosis.beliefs import Belief, Inquiry
from trainer.school.diagnosis.occasions import parts_ways
from trainer.school.diagnosis.suspects import suspects
from trainer.store import scored
from trainer.store.people import Person
from trainer.store.scored import Scored
from trainer.store.sittings import NOT_PRACTICE, Mode

__all__ = ["Belief", "Findings", "findings", "follow_ups", "of_trainee"]

WEEKS = 6
_MOST_ANSWERS = 2000
_LEADS_IN_A_SITTING = 2
_OF_A_LEAD = 2  # questions
_SITTINGS_TO_SEARCH = 6


class Findings(Struct, frozen=True):
    beliefs: list[Belief]
    answers: int  # that were gone through
    mistakes: int


def of_trainee(school: School, trainee: Person, with_exams: bool = False) -> list[Belief]:
    """By house, the latest practised first, then likeliest first.

    What rests on an exam's answers is for a supervisor's eyes only.
    """
    return findings(school, trainee, with_exams).beliefs


def findings(school: School, trainee: Person, with_exams: bool = False) -> Findings:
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


def follow_ups(school: School, trainee: Person, book: Rulebook, rng: Random) -> list[mixing.Run]:
    """A few fresh questions on the rules that the trainee may have wrong.

    Some rules come up only twice a fortnight, which is too seldom to tell a belief from a slip.
    """
    answers = [each for each in _answers(school, trainee, False) if each.house == book.id]
    leads: dict[str, Belief] = {}
    for lead in _inquiry(school, book, answers).leads():
        leads.setdefault(lead.clauses[0], lead)
    chosen = islice(leads.values(), _LEADS_IN_A_SITTING)
    return [run for lead in chosen for run in islice(_telling(lead, rng), _OF_A_LEAD)]


def _telling(lead: Belief, rng: Random) -> Iterator[mixing.Run]:
    drill = DRILLS[lead.skill]
    for _ in range(_SITTINGS_TO_SEARCH):
        for case in drill.plan(rng, {}):
            for question in standing_alone(drill.questions(lead.book, rng.getrandbits(64), case)):
                if not question.rests_on and parts_ways(question, lead.suspect.book):
                    yield [question]
                    break


def _answers(school: School, trainee: Person, with_exams: bool) -> list[Scored]:
    since = school.now() - timedelta(weeks=WEEKS)
    leaving_out = [mode for mode in NOT_PRACTICE if not (with_exams and mode is Mode.EXAM)]
    with school.db.reading() as db:
        return scored.latest(db, trainee.id, since, _MOST_ANSWERS, leaving_out)


def _inquiry(school: School, book: Rulebook, answers: list[Scored]) -> Inquiry:
    in_mind = suspects(book, school.books.values())
    return Inquiry(answers, book, school.version_ids[book.id], in_mind)

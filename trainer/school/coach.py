"""What to do next: the day's mixed sitting, one's own mistakes, and the sprint."""

import secrets
from collections.abc import Mapping
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from trainer.drills import offered
from trainer.drills.changes.differences import answers_differ
from trainer.drills.sets import mixing
from trainer.game.rulebook import Rulebook, Text
from trainer.questions.question import Question
from trainer.school import RefusedError, School, diagnosis, practice, schedule
from trainer.store import answers, reviews, scores, sittings
from trainer.store.people import Person
from trainer.store.sittings import Mode, Sitting
from trainer.words.language import later
from trainer.words.questions import worded

_MISTAKES_IN_A_SITTING = 6
_SPRINT_QUESTIONS = 200
_SITTINGS_TO_SETTLE_IN = 5


class Today(Struct, frozen=True):
    standings: list[schedule.Standing]
    shares: Mapping[str, int]
    unfinished: dict[str, Sitting]
    has_mistakes: bool
    best_sprint: int | None
    done: bool  # a day's sitting was finished today
    outdated_version_id: int | None  # that they last practised, if its answers are not today's
    is_new: bool

    @property
    def begun_skills(self) -> list[schedule.Standing]:
        return [each for each in self.standings if each.due or each.weak]

    @property
    def to_work_on(self) -> list[schedule.Standing]:
        return schedule.short_of_mastery(self.standings)


def standings(school: School, person: Person, book: Rulebook) -> list[schedule.Standing]:
    with school.db.reading() as db:
        reviewed, recent = (
            reviews.by_skill(db, person.id, book.id),
            scores.recent(db, person.id, book.id),
        )
    skills = (drill.skill for drill in offered(book))
    now = school.local_now()
    return [schedule.standing(skill, reviewed[skill], recent[skill], now) for skill in skills]


def today(school: School, person: Person) -> Today:
    book, now = school.book_of(person), school.local_now()
    standing, version_id = standings(school, person, book), school.version_ids[book.id]
    with school.db.reading() as db:
        unfinished = sittings.unfinished(db, person.id, version_id)
        has_mistakes = bool(answers.open_mistakes(db, person.id, version_id, 1))
        best_sprint = sittings.best_sprint(db, person.id, book.id)
        latest = sittings.latest(db, person.id, book.id, _SITTINGS_TO_SETTLE_IN)
    last_id = latest[0].rulebook_version_id if latest else version_id
    outdated = last_id != version_id and answers_differ(school.version(last_id), book)
    reviewed = {s.reviewed_at.astimezone(now.tzinfo).date() for s in standing if s.reviewed_at}
    return Today(
        standing,
        schedule.todays_shares(standing, now),
        unfinished,
        has_mistakes,
        best_sprint,
        done=now.date() in reviewed,
        outdated_version_id=last_id if outdated else None,
        is_new=not reviewed and len(latest) < _SITTINGS_TO_SETTLE_IN,
    )


def start(school: School, person: Person, mode: Mode, seed: int | None = None) -> int:
    book, rng = school.book_of(person), Random(secrets.randbits(64) if seed is None else seed)
    return practice.issue(
        school, person, book, mode, mode, lambda: _draw(school, person, book, mode, rng)
    )


def _draw(
    school: School, person: Person, book: Rulebook, mode: Mode, rng: Random
) -> practice.Episodes:
    if mode is Mode.MISTAKES:
        return _mistakes(school, person, book, rng)
    if mode is Mode.SPRINT:
        runs = mixing.sprint(book, rng, _SPRINT_QUESTIONS)
    else:
        probes = diagnosis.follow_ups(school, person, book, rng)
        standing = standings(school, person, book)
        shares = schedule.todays_shares(standing, school.now(), taken=len(probes))
        runs = mixing.mixed(book, rng, shares)
        for probe in probes:
            runs.insert(rng.randint(0, len(runs)), [probe])
    return [list(map(worded, run)) for run in runs]


def _mistakes(
    school: School, person: Person, book: Rulebook, rng: Random
) -> list[list[Question[Text]]]:
    """Each mistake as it was asked, then a fresh question like it."""
    with school.db.reading() as db:
        missed = answers.open_mistakes(
            db, person.id, school.version_ids[book.id], _MISTAKES_IN_A_SITTING
        )
        questions = answers.questions_of(db, missed)
    if not questions:
        raise RefusedError(later("You have no mistakes to go over."))
    return [
        [replace(each, case=case, pause=True)]
        for mark_id, question in questions.items()
        for each, case in (
            (question, answers.replay_case(mark_id)),
            (worded(mixing.variation(book, rng, question.skill, question.clause)), None),
        )
    ]

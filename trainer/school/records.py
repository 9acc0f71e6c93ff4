"""Looking back at a sitting: its result, and each answer as it was given."""

from decimal import Decimal
from itertools import pairwise

import msgspec
from msgspec import Struct
from sqlalchemy import Connection

from trainer.drills import offered
from trainer.exams.grading import Corrections
from trainer.game.rulebook import Rulebook
from trainer.school import NotFoundError, School
from trainer.school.exams.results import attempt_for, shows_answers
from trainer.school.sight import may_review
from trainer.shift.state import Options
from trainer.store import answers, attempts, comments, people, scores, sittings
from trainer.store.answers import Item, Mark
from trainer.store.attempts import Attempt
from trainer.store.comments import Comment
from trainer.store.people import Person
from trainer.store.sittings import EXAMINED, TABLE, Mode, Sitting

# At the practice table each skill has its own minimum, so easy taps cannot hide wrong payments.
_MONEY_SKILLS = ("results", "payouts", "insurance", "sevens")


def minimum_percent(skill: str) -> int:
    return 95 if skill in _MONEY_SKILLS else 90


class Record(Struct, frozen=True):
    sitting: Sitting
    book: Rulebook
    trainee: Person
    marks: list[Mark]
    items: list[Item]  # the mistakes, or the one answer that is being replayed
    earlier_best: int | None = None  # of the sprints before this one
    attempt: Attempt | None = None  # if the sitting is part of one
    regraded: bool = False  # the attempt's grade no longer follows from these marks alone
    comments: list[Comment] = []  # on the answer that is being replayed

    @property
    def scores(self) -> scores.Scores:
        return scores.of_marks(self.marks)

    @property
    def options(self) -> Options | None:
        stored = self.sitting.activity == TABLE and self.sitting.options
        return msgspec.json.decode(stored, type=Options) if stored else None

    @property
    def short_of_the_minimum(self) -> list[str]:
        tallies = ((skill, score.counted) for skill, score in self.scores.by_skill.items())
        return [skill for skill, t in tallies if t.answers and t.percent < minimum_percent(skill)]

    @property
    def next_drill(self) -> str | None:
        """The skill that follows this drill's in the course."""
        following = dict(pairwise(drill.skill for drill in offered(self.book)))
        return following.get(self.sitting.activity)

    def cost(self, *, to_the_house: bool) -> Decimal:
        cents = (mark.cost_cents for mark in self.marks if not mark.assumed)
        return Decimal(sum(abs(each) for each in cents if (each > 0) == to_the_house)) / 100


def open_sitting(
    school: School, db: Connection, viewer: Person, sitting_id: int
) -> tuple[Sitting, Person, Attempt | None]:
    sitting = sittings.by_id(db, sitting_id)
    trainee = people.by_id(db, sitting.person_id) if sitting else None
    if sitting is None or trainee is None:
        raise NotFoundError
    if sitting.mode not in EXAMINED:
        if not may_review(db, viewer, trainee):
            raise NotFoundError
        return sitting, trainee, None
    attempt, _ = attempt_for(db, viewer, attempts.with_sitting(db, trainee.id, sitting_id).id)
    if not shows_answers(school, db, viewer, attempt):
        raise NotFoundError
    return sitting, trainee, attempt


def result(school: School, viewer: Person, sitting_id: int) -> Record:
    with school.db.reading() as db:
        sitting, trainee, attempt = open_sitting(school, db, viewer, sitting_id)
        book, best = school.version(sitting.rulebook_version_id), None
        if sitting.mode == Mode.SPRINT:
            best = sittings.best_sprint(db, trainee.id, book.id, before=sitting_id)
        marks, mistakes = answers.marks_of(db, sitting_id), answers.mistakes_in(db, sitting_id)
    return Record(sitting, book, trainee, marks, mistakes, best, attempt)


def replay(school: School, viewer: Person, sitting_id: int, number: int) -> Record:
    with school.db.reading() as db:
        sitting, trainee, attempt = open_sitting(school, db, viewer, sitting_id)
        marks, items = (
            answers.marks_of(db, sitting_id),
            answers.items_of(db, sitting_id, number, number),
        )
        if not items or not items[0].answer:
            raise NotFoundError
        said = comments.on_answer(db, sitting_id, number)
        regraded = attempt is not None and _is_regraded(db, attempt)
    book = school.version(sitting.rulebook_version_id)
    return Record(sitting, book, trainee, marks, items, None, attempt, regraded, said)


def _is_regraded(db: Connection, attempt: Attempt) -> bool:
    """One that ended after a regrade was graded with its corrections from the first."""
    return attempts.grades_of(db, attempt.id)[-1].graded.corrections != Corrections()

"""The six-week course: as it ships, as a house has edited it, and as assignments."""

from collections.abc import Iterator
from datetime import date, timedelta

from msgspec.structs import replace
from sqlalchemy import Connection

from trainer.drills import offered
from trainer.game.rulebook import Rulebook
from trainer.school import RefusedError, School
from trainer.school.assignments import giving
from trainer.school.assignments.giving import USUAL_ANSWERS, USUAL_PERCENT, WEEK, Recipient, Work
from trainer.store import courses, exams, history
from trainer.store.courses import Lesson, Plan
from trainer.store.exams import Exam
from trainer.store.people import Person
from trainer.words.language import later

WEEKS = 6
_TABLE_MINUTES = (0, 15, 20, 30, 45, 60)


def shipped(book: Rulebook) -> Plan:
    """The drills in a beginner's order, with the last week left for the table and the exam."""
    drills = offered(book)
    lessons = {
        drill.skill: Lesson(1 + n * (WEEKS - 1) // len(drills), USUAL_ANSWERS, USUAL_PERCENT)
        for n, drill in enumerate(drills)
    }
    return Plan(lessons, _TABLE_MINUTES, None, WEEKS)


def live_exams(db: Connection, house: str | None = None) -> list[Exam]:
    return [e for e in exams.every(db) if e.live and house in (None, e.live.draft.house)]


def _current(db: Connection, book: Rulebook) -> tuple[Plan, int]:
    """It follows the house: a drill that it has gained is in, one that it has lost is out."""
    (edited, version), usual = courses.load(db, book.id), shipped(book)
    if edited is None:
        return usual, version
    drills = {skill: edited.drills.get(skill, lesson) for skill, lesson in usual.drills.items()}
    live = edited.exam_id in [each.id for each in live_exams(db, book.id)]
    return replace(edited, drills=drills, exam_id=edited.exam_id if live else None), version


def find(school: School, book: Rulebook) -> tuple[Plan, int, list[Exam]]:
    """With its version, and the exams that it could have."""
    with school.db.reading() as db:
        return *_current(db, book), live_exams(db, book.id)


def save(school: School, supervisor: Person, book: Rulebook, version: int, plan: Plan) -> None:
    if not any(_work_of(plan, school.local_now().date())):
        raise RefusedError(later("Leave something in the course."))
    with school.db.writing() as db:
        if plan == _current(db, book)[0]:
            return
        if not courses.save_if_unchanged(db, book.id, version, plan):
            raise giving.StaleError
        history.record(db, school.now(), supervisor.id, "course-changed", house=book.id)


def _work_of(plan: Plan, start: date) -> Iterator[tuple[int, Work]]:
    for week, minutes in enumerate(plan.table_minutes, start=1):
        days = start + WEEK * (week - 1), start + WEEK * week - timedelta(days=1)
        for skill, each in plan.drills.items():
            if each.week == week:
                yield week, Work("drill", *days, skill, None, each.answers, each.percent)
        if minutes:
            yield week, Work("table", *days, amount=minutes)
        if plan.exam_id and plan.exam_week == week:
            yield week, Work("exam", *days, exam_id=plan.exam_id)


def assign(school: School, author: Person, to: Recipient, house: str | None, start: date) -> bool:
    """A copy of the course as it is now. False if they have it from that day already."""
    with school.db.writing() as db:
        usual = giving.house_of(school, db, author, to)
        book, held = school.book(house or usual), giving.held_by(db, to)
        giving.check_day(school, start)
        runs = [(each, each.course_start) for each in held if each.house == book.id]
        if any(begun == start for _, begun in runs):
            return False
        for each, begun in runs:
            if begun and each.person_id == to.person_id and abs(begun - start) < WEEK * WEEKS:
                raise RefusedError(
                    later("They have the course from another date in those weeks. Cancel it first.")
                )
        if not (items := list(_work_of(_current(db, book)[0], start))):
            raise RefusedError(later("Leave something in the course."))
        if items[-1][1].due_on < school.local_now().date():
            raise RefusedError(later("A course from that date would be over already."))
        giving.check_room(school, held, len(items))
        for week, work in items:
            giving.add(school, db, author, to, book.id, work, course_start=start, week=week)
        facts = {"group": to.group_id, "house": book.id, "start": start.isoformat()}
        history.record(db, school.now(), author.id, "course-assigned", to.person_id, **facts)
    return True

"""Give an assignment to a group or a person."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from msgspec import Struct, structs
from sqlalchemy import Connection

from trainer.drills import DRILLS
from trainer.school import NotFoundError, RefusedError, School, sight, signoff
from trainer.school.assignments import subjects
from trainer.school.assignments.standing import standings
from trainer.school.days import start_of
from trainer.school.exams import existing
from trainer.school.schedule import MASTERY_PERCENT
from trainer.store import assignments, history
from trainer.store.assignments import Assignment, Kind
from trainer.store.people import Person
from trainer.words.language import later

USUAL_ANSWERS, USUAL_PERCENT, USUAL_MINUTES = 20, MASTERY_PERCENT, 30
WEEK = timedelta(days=7)
FURTHEST = timedelta(days=366)
MOST_UNDER_WAY = 200


class StaleError(RefusedError):
    def __init__(self) -> None:
        super().__init__(
            later(
                "Somebody changed this while you were editing, so yours is not saved. Open it in "
                "another tab to see theirs, or save again to replace it with yours."
            )
        )


class Recipient(NamedTuple):
    group_id: int | None = None
    person_id: int | None = None


class Work(Struct, frozen=True):
    kind: Kind
    starts_on: date
    due_on: date
    skill: str | None = None
    exam_id: int | None = None
    amount: int = 0
    percent: int = 0


def house_of(school: School, db: Connection, supervisor: Person, to: Recipient) -> str:
    """The group's, for a recipient who is the supervisor's own and can be given work."""
    if to.group_id:
        group = sight.own_group(db, supervisor, to.group_id)
        if group.archived:
            raise RefusedError(later("An archived group cannot be given assignments."))
        return group.house
    trainee = sight.own_trainee(db, supervisor, to.person_id or 0)
    if not trainee.active:
        raise RefusedError(later("Somebody who is inactive cannot be given assignments."))
    [(_, house)] = signoff.houses_of(school, db, supervisor, [trainee])
    return house


def held_by(db: Connection, to: Recipient) -> list[Assignment]:
    """A person's include those of their groups."""
    if to.person_id:
        return [each for each, _ in assignments.reaching(db, [to.person_id])]
    return assignments.given_to(db, [to.group_id or 0], [])


def check_day(school: School, day: date) -> None:
    if abs(day - school.local_now().date()) > FURTHEST:
        raise RefusedError(later("Choose dates within a year of today."))


def check_due(school: School, starts_on: date, due_on: date) -> None:
    check_day(school, due_on)
    if due_on < starts_on:
        raise RefusedError(later("The due date cannot be before the start."))
    if due_on < school.local_now().date():
        raise RefusedError(later("That due date has already passed."))


def beginning(school: School, starts_on: date) -> datetime:
    """What starts today starts now, so that this morning's answers do not settle it."""
    now = school.local_now()
    return now if starts_on == now.date() else start_of(starts_on, school.zone)


def check_room(school: School, held: list[Assignment], more: int) -> None:
    today = school.local_now().date()
    if sum(each.due_on >= today for each in held) + more > MOST_UNDER_WAY:
        message = later("A group or a person can have %(n)s assignments under way at most.")
        raise RefusedError(message, n=MOST_UNDER_WAY)


def add(
    school: School,
    db: Connection,
    author: Person,
    to: Recipient,
    house: str,
    work: Work,
    **of_a_course: object,
) -> int:
    exam = existing(db, work.exam_id) if work.exam_id else None
    if not subjects.is_on_offer(school, school.book(house).id, work.skill, exam):
        raise RefusedError(later("That is not on offer to trainees in this house."))
    return assignments.add(
        db,
        house=house,
        counts_assumed=subjects.rests_on_assumptions(school, house, work.skill),
        begins_at=beginning(school, work.starts_on),
        author_id=author.id,
        **to._asdict(),
        **structs.asdict(work),
        **of_a_course,
    )


def _add_one(
    school: School, db: Connection, author: Person, to: Recipient, house: str, work: Work
) -> int:
    check_room(school, held_by(db, to), 1)
    added = add(school, db, author, to, house, work)
    history.record(db, school.now(), author.id, "assigned", to.person_id, assignment=added)
    return added


def assign(
    school: School, supervisor: Person, to: Recipient, house: str | None, work: Work
) -> tuple[int, bool]:
    """Its id, and whether it is new. The house is the exam's, or else the recipient's if none."""
    with school.db.writing() as db:
        usual = house_of(school, db, supervisor, to)
        check_day(school, work.starts_on)
        check_due(school, work.starts_on, work.due_on)
        edition = existing(db, work.exam_id).latest if work.exam_id else None
        house = edition.draft.house if edition else house or usual
        asked = structs.asdict(work) | {"house": house}
        for each in held_by(db, to):
            if all(getattr(each, name) == value for name, value in asked.items()):
                return each.id, False
        return _add_one(school, db, supervisor, to, house, work), True


def assign_drill(school: School, supervisor: Person, person_id: int, house: str, skill: str) -> int:
    """With the usual target and a week to do it, unless they have that drill open already."""
    to, today = Recipient(person_id=person_id), school.local_now().date()
    with school.db.writing() as db:
        house_of(school, db, supervisor, to)
        if skill not in DRILLS:
            raise NotFoundError
        trainee = sight.own_trainee(db, supervisor, person_id)
        for each in standings(school, db, [trainee])[person_id]:
            if each.is_open_drill(house, skill):
                return each.assignment.id
        work = Work("drill", today, today + WEEK, skill, None, USUAL_ANSWERS, USUAL_PERCENT)
        return _add_one(school, db, supervisor, to, house, work)

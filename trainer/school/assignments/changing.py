"""Change or cancel an assignment, or give one person longer."""

from collections.abc import Collection
from datetime import date

from msgspec import Struct
from sqlalchemy import Connection

from trainer.school import NotFoundError, RefusedError, School, sight
from trainer.school.assignments import giving
from trainer.school.assignments.giving import Recipient
from trainer.school.assignments.standing import Standing, every_standing
from trainer.store import assignments, history
from trainer.store.assignments import Assignment, Extension
from trainer.store.groups import Group
from trainer.store.people import Person
from trainer.words.language import later


class Terms(Struct, frozen=True):
    amount: int
    percent: int
    starts_on: date
    due_on: date


def own(
    db: Connection, supervisor: Person, assignment_id: int, even_cancelled: bool = False
) -> tuple[Assignment, Group | Person]:
    """With whom it was given to."""
    if (given := assignments.by_id(db, assignment_id, even_cancelled)) is None:
        raise NotFoundError
    if given.group_id:
        return given, sight.own_group(db, supervisor, given.group_id)
    return given, sight.own_trainee(db, supervisor, given.person_id or 0)


def holders(
    school: School, db: Connection, supervisor: Person, given: Assignment, to: Group | Person
) -> list[tuple[Person, Standing]]:
    trainees = [to] if isinstance(to, Person) else sight.own_trainees(db, supervisor, to.id)
    named = {each.id: each for each in trainees}
    of_it = {s.person_id: s for s in every_standing(school, db, named, only=given.id)}
    return [(person, of_it[person.id]) for person in trainees if person.id in of_it]


def edit(school: School, supervisor: Person, assignment_id: int, version: int, new: Terms) -> None:
    """Whoever has met the old target stays done."""
    with school.db.writing() as db:
        given, to = own(db, supervisor, assignment_id)
        terms = {name: getattr(new, name) for name in Terms.__struct_fields__}
        if not (changes := {n: value for n, value in terms.items() if getattr(given, n) != value}):
            return
        if "starts_on" in changes:
            if given.begins_at <= school.now():
                raise RefusedError(later("It has begun, so its start cannot be moved."))
            giving.check_day(school, new.starts_on)
            changes["begins_at"] = giving.beginning(school, new.starts_on)
        if changes.keys() & {"starts_on", "due_on"}:
            giving.check_due(school, new.starts_on, new.due_on)
        if changes.keys() & {"amount", "percent"}:
            standing = holders(school, db, supervisor, given, to)
            met = {each.id: s.progress.met_at for each, s in standing if s.progress.met_at}
            assignments.complete(db, given.id, met)
        if not assignments.change_if_unchanged(db, given.id, version, **changes):
            raise giving.StaleError
        facts = {"assignment": given.id, **{name: str(value) for name, value in terms.items()}}
        kind = "assignment-changed"
        history.record(db, school.now(), supervisor.id, kind, given.person_id, **facts)


def cancel(
    school: School, supervisor: Person, assignment_id: int, whole_course: bool
) -> Assignment:
    with school.db.writing() as db:
        given, _ = own(db, supervisor, assignment_id, even_cancelled=True)
        if not assignments.by_id(db, given.id):
            return given
        ids = [given.id]
        if whole_course and given.course_start:
            held = giving.held_by(db, Recipient(given.group_id, given.person_id))
            ids = [each.id for each in held if _course_of(each) == _course_of(given)]
        assignments.cancel(db, ids)
        kind = "assignment-cancelled"
        history.record(db, school.now(), supervisor.id, kind, given.person_id, assignments=ids)
    return given


def _course_of(given: Assignment) -> object:
    return given.group_id, given.person_id, given.house, given.course_start


def extend(
    school: School, supervisor: Person, person_id: int, ids: Collection[int], granted: Extension
) -> None:
    """A later due date for these assignments of one person."""
    if not granted.reason:
        raise RefusedError(later("Give the reason. It is kept in the record."))
    with school.db.writing() as db:
        sight.own_trainee(db, supervisor, person_id)
        theirs = every_standing(school, db, [person_id])
        if not (chosen := [each for each in theirs if each.assignment.id in ids]):
            raise RefusedError(later("Tick the assignments that get the later date."))
        for each in chosen:
            own(db, supervisor, each.assignment.id)
            if each.extension == granted:
                continue
            if granted.due_on <= each.usual_due:
                raise RefusedError(later("Choose a day after the due date of each one ticked."))
            giving.check_due(school, each.assignment.starts_on, granted.due_on)
            assignments.extend(db, each.assignment.id, person_id, granted)
            history.record(
                db,
                school.now(),
                supervisor.id,
                "assignment-extended",
                person_id,
                assignment=each.assignment.id,
                due_on=granted.due_on.isoformat(),
                reason=granted.reason,
            )

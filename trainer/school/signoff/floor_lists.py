"""Sign-off for all of a supervisor's trainees, or for one group's."""

from trainer.school import School, sight
from trainer.school.signoff import assessment, houses, validity
from trainer.school.signoff.assessment import Readiness
from trainer.school.signoff.validity import Held, signers
from trainer.store import (
    attendance,
    hands_on,
    people,
)
from trainer.store.attendance import Entry
from trainer.store.hands_on import Try
from trainer.store.people import Names, Person


def with_readiness(
    school: School, supervisor: Person, group_id: int | None
) -> list[tuple[Person, Readiness]]:
    with school.db.snapshot() as db:
        trainees = sight.active_trainees(db, supervisor, group_id)
        judged = houses.houses_of(school, db, supervisor, trainees, group_id)
        found = assessment.readiness(school, db, judged)
    return [(each, found[each.id]) for each in trainees]


def certified(school: School, supervisor: Person, group_id: int | None) -> tuple[list[Held], Names]:
    """Newest first."""
    with school.db.snapshot() as db:
        ids = {each.id for each in sight.own_trainees(db, supervisor, group_id)}
        held = validity.held(school, db, ids)[::-1]
        return held, people.names(db, ids | signers(held))


def class_records(
    school: School, supervisor: Person, group_id: int
) -> tuple[list[Entry], list[Try], Names]:
    with school.db.snapshot() as db:
        house = sight.own_group(db, supervisor, group_id).house
        ids = {each.id for each in sight.own_trainees(db, supervisor, group_id)}
        entries = [each for each in attendance.of_people(db, ids) if each.group_id == group_id]
        tries = [each for each in hands_on.of_people(db, ids) if each.house == house]
        staff = {each.instructor_id for each in entries} | {each.instructor_id for each in tries}
        return entries, tries, people.names(db, ids | staff)

"""Each trainee's attempts at exams, with their grades."""

from msgspec import Struct
from sqlalchemy import Connection

from trainer.school import School
from trainer.school.exams import marking
from trainer.school.review.scope import Filters, Scope, scope_of
from trainer.store import exams
from trainer.store.attempts import Attempt, of_people
from trainer.store.exams import Published
from trainer.store.people import Person


class Sat(Struct, frozen=True):
    attempt: Attempt
    edition: Published


def attempts_in(db: Connection, scope: Scope) -> list[tuple[Person, list[Sat]]]:
    editions = {edition.id: edition for exam in exams.every(db) for edition in exam.editions}
    theirs: dict[int, list[Sat]] = {each: [] for each in scope.people}
    chosen = scope.chosen
    for attempt in of_people(db, chosen.people, since=chosen.since, before=chosen.before):
        edition = editions[attempt.edition_id]
        if chosen.house in (None, edition.draft.house):
            theirs[attempt.person_id].append(Sat(attempt, edition))
    return [(scope.people[each], sat) for each, sat in theirs.items()]


def attempts(school: School, viewer: Person, filters: Filters) -> list[tuple[Person, list[Sat]]]:
    marking.close_overdue(school)
    with school.db.snapshot() as db:
        return attempts_in(db, scope_of(school, db, viewer, filters))

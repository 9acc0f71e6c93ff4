"""A review's filters, and the people and marks that they pick out for one viewer."""

from datetime import date, timedelta

from msgspec import Struct
from sqlalchemy import Connection

from trainer.school import NotFoundError, School, sight
from trainer.school.days import start_of
from trainer.store.people import Person
from trainer.store.selection import Only, Selection


class Filters(Struct, frozen=True, kw_only=True):
    own: bool = False  # the viewer's own practice
    group: int | None = None
    trainee: int | None = None
    house: str | None = None
    first: date | None = None  # days of the casino's, both included
    last: date | None = None
    exam: bool = False
    skill: str | None = None
    clause: str | None = None
    only: Only | None = None


class Scope(Struct, frozen=True):
    people: dict[int, Person]  # by name
    chosen: Selection


def _people(db: Connection, viewer: Person, filters: Filters) -> list[Person]:
    if filters.own:
        if filters.exam:  # a trainee sees those only as the exam allows, on its result
            raise NotFoundError
        return [viewer]
    if not filters.trainee:
        return sight.own_trainees(db, viewer, filters.group)
    if filters.group:
        sight.own_group(db, viewer, filters.group)
    return [sight.own_trainee(db, viewer, filters.trainee)]


def scope_of(school: School, db: Connection, viewer: Person, filters: Filters) -> Scope:
    people, zone = {each.id: each for each in _people(db, viewer, filters)}, school.zone
    chosen = Selection(
        list(people),
        filters.exam,
        school.book(filters.house).id if filters.house else None,
        start_of(filters.first, zone) if filters.first else None,
        start_of(filters.last + timedelta(days=1), zone) if filters.last else None,
        filters.skill,
        filters.clause,
        filters.only,
    )
    return Scope(people, chosen)

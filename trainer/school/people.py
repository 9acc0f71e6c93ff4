"""The admin's roll, and each person's own preferences."""

from sqlalchemy import Connection

from trainer.school import NotFoundError, RefusedError, School
from trainer.school.access import LINK_LASTS, folded
from trainer.store import history, people, tokens
from trainer.store.people import Person, Role
from trainer.words.language import later


def everyone(school: School) -> list[Person]:
    with school.db.reading() as db:
        return people.everyone(db)


def _existing(db: Connection, person_id: int) -> Person:
    found = people.by_id(db, person_id)
    if found is None:
        raise NotFoundError
    return found


def find(school: School, person_id: int) -> Person:
    with school.db.reading() as db:
        return _existing(db, person_id)


def _free_username(db: Connection, username: str, owner: int | None = None) -> str:
    if people.id_of(db, folded(username)) not in (None, owner):
        raise RefusedError(later("Somebody has that username already."))
    return folded(username)


def add(school: School, username: str, name: str, roles: set[Role]) -> tuple[Person, str]:
    """The person, and the one-time link with which they choose a password."""
    with school.db.writing() as db:
        person_id = people.add(db, _free_username(db, username), name, roles, school.now())
        return _existing(db, person_id), tokens.new_link(db, person_id, school.now() + LINK_LASTS)


def new_link(school: School, person_id: int) -> tuple[Person, str]:
    with school.db.writing() as db:
        person = _existing(db, person_id)
        if not person.active:
            raise RefusedError(later("Make this person active first."))
        return person, tokens.new_link(db, person_id, school.now() + LINK_LASTS)


def change(
    school: School,
    admin: Person,
    person_id: int,
    version: int,
    username: str,
    name: str,
    roles: set[Role],
    active: bool,
) -> None:
    with school.db.writing() as db:
        before = _existing(db, person_id)
        values = {"username": _free_username(db, username, person_id), "name": name}
        if not people.change_if_unchanged(db, person_id, version, active=active, **values):
            raise RefusedError(later("This person was changed meanwhile. Reload, and try again."))
        people.set_roles(db, person_id, roles)
        if roles != before.roles:
            held = {"before": sorted(before.roles), "after": sorted(roles)}
            history.record(db, school.now(), admin.id, "roles", person_id, **held)
        if not people.active_admins(db):
            raise RefusedError(later("There must always be an active admin."))
        if not active:
            tokens.end_sign_ins(db, person_id)
            tokens.cancel_links(db, person_id)


def choose_language(school: School, person: Person, language: str) -> None:
    with school.db.writing() as db:
        people.change(db, person.id, language=language)


def choose_house(school: School, person: Person, house: str) -> None:
    with school.db.writing() as db:
        people.change(db, person.id, house=school.book(house).id)

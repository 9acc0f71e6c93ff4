"""The admin's roll, and each person's own preferences."""

import logging
from collections.abc import Set

from sqlalchemy import Connection

from trainer.files.roster import folded
from trainer.school import RefusedError, School, charge
from trainer.school.access import existing, shut_out
from trainer.school.links import LINK_LASTS
from trainer.school.matching import number_key, usernames_for
from trainer.store import credentials, history, people, tokens
from trainer.store.people import Person, Role
from trainer.words.language import later

_log = logging.getLogger(__name__)


def everyone(school: School) -> list[Person]:
    with school.db.reading() as db:
        return people.everyone(db)


def find(school: School, person_id: int) -> Person:
    with school.db.reading() as db:
        return existing(db, person_id)


def _free_username(db: Connection, username: str, owner: int | None = None) -> str:
    if people.id_of(db, folded(username)) not in (None, owner):
        raise RefusedError(later("Somebody has that username already."))
    return folded(username)


def _log_roles(
    school: School,
    db: Connection,
    actor: Person,
    person_id: int,
    before: Set[Role],
    after: Set[Role],
) -> None:
    held = {"before": sorted(before), "after": sorted(after)}
    history.record(db, school.now(), actor.id, "roles", person_id, **held)
    _log.info("roles set: person=%s roles=%s by=%s", person_id, ",".join(held["after"]), actor.id)


def add_in(
    school: School,
    db: Connection,
    username: str,
    name: str,
    roles: set[Role],
    by: Person | None,
    **more: object,
) -> int:
    person_id = people.add(db, _free_username(db, username), name, roles, school.now(), **more)
    if by:
        _log_roles(school, db, by, person_id, set(), roles)
    return person_id


def add(
    school: School, username: str, name: str, roles: set[Role], by: Person | None = None
) -> tuple[Person, str]:
    """The person, and the one-time link with which they choose a password."""
    # Only the first choice: if it is taken, they may be here already.
    username = username or next(usernames_for(name))
    with school.db.writing() as db:
        person_id = add_in(school, db, username, name, roles, by)
        return existing(db, person_id), tokens.new_link(db, person_id, school.now() + LINK_LASTS)


def new_link(school: School, admin: Person, person_id: int) -> tuple[Person, str]:
    with school.db.writing() as db:
        person = existing(db, person_id)
        if not person.active:
            raise RefusedError(later("Make this person active first."))
        if person.has_password:
            history.record(db, school.now(), admin.id, "reset-link", person_id)
        return person, tokens.new_link(db, person_id, school.now() + LINK_LASTS)


def rename(
    db: Connection, person_id: int, version: int, username: str, name: str, staff_number: str
) -> None:
    others = (each for each in people.everyone(db) if each.id != person_id)
    if staff_number and number_key(staff_number) in {number_key(p.staff_number) for p in others}:
        raise RefusedError(later("Somebody has that staff number already."))
    names = {"username": _free_username(db, username, person_id), "name": name}
    number = staff_number or None
    if existing(db, person_id).version != version:
        raise RefusedError(later("This person was changed meanwhile. Reload, and try again."))
    people.change(db, person_id, version=version + 1, staff_number=number, **names)


def set_active(school: School, db: Connection, actor: Person, holder: Person, active: bool) -> None:
    people.change(db, holder.id, active=active)
    if Role.ADMIN in holder.roles and not people.active_admins(db):
        raise RefusedError(later("There must always be an active admin."))
    if not active:
        tokens.end_sign_ins(db, holder.id)
        tokens.cancel_links(db, holder.id)
    if active != holder.active:
        kind = "reactivated" if active else "deactivated"
        history.record(db, school.now(), actor.id, kind, holder.id)
        _log.info("%s: person=%s by=%s", kind, holder.id, actor.id)


def change(
    school: School,
    admin: Person,
    person_id: int,
    version: int,
    username: str,
    name: str,
    roles: set[Role],
    active: bool,
    staff_number: str | None = None,
) -> str | None:
    """With no `staff_number`, theirs stays. Gives a one-time link if they have joined the staff."""
    with school.db.writing() as db:
        before = charge.account(db, admin, person_id)
        number = before.staff_number if staff_number is None else staff_number
        rename(db, person_id, version, username, name, number or "")
        people.set_roles(db, person_id, roles)
        if roles != before.roles:
            _log_roles(school, db, admin, person_id, before.roles, roles)
        set_active(school, db, admin, before, active)
        return _follow_roles(school, db, admin, before, existing(db, person_id))


def _follow_roles(
    school: School, db: Connection, admin: Person, before: Person, after: Person
) -> str | None:
    if after.is_staff and not before.is_staff:
        # Their password may have crossed the Wi-Fi, or have been chosen with a supervisor's slip.
        shut_out(db, after.id)
        return tokens.new_link(db, after.id, school.now() + LINK_LASTS) if after.active else None
    if after.roles - before.roles - {Role.TRAINEE}:
        tokens.cancel_slips(db, after.id)
        if after.id != admin.id:
            tokens.end_sign_ins(db, after.id)
    if not after.is_staff and credentials.remove_app(db, after.id):
        history.record(db, school.now(), admin.id, "app-reset", after.id)
    return None


def choose_language(school: School, person: Person, language: str) -> None:
    with school.db.writing() as db:
        people.change(db, person.id, language=language)


def choose_house(school: School, person: Person, house: str) -> None:
    with school.db.writing() as db:
        people.change(db, person.id, house=school.book(house).id)

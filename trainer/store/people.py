"""People and their roles."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from enum import StrEnum
from itertools import groupby
from typing import Any, cast

from msgspec import Struct
from sqlalchemy import Connection, Select, bindparam, delete, func, insert, select, update

from trainer.store.schema import add_row, people, roles

Names = dict[int, str | None]  # None for an erased person


class Role(StrEnum):
    TRAINEE = "trainee"
    SUPERVISOR = "supervisor"
    PIT_BOSS = "pit-boss"
    ADMIN = "admin"


class Person(Struct, frozen=True):
    id: int
    username: str
    name: str
    language: str | None
    house: str | None
    active: bool
    version: int
    attempt_id: int | None  # the closed-book exam that they are sitting
    staff_number: str | None
    erased_at: datetime | None
    has_password: bool
    roles: frozenset[Role]

    @property
    def is_staff(self) -> bool:
        return bool(self.roles - {Role.TRAINEE})


WITH_ROLES = select(
    *people.c["id", "username", "name", "language", "house", "active", "version", "attempt_id"],
    *people.c["staff_number", "erased_at"],
    people.c.password_hash.is_not(None),
    roles.c.role,
).join_from(people, roles)
_ID_OF = select(people.c.id).where(people.c.username == bindparam("username"))
_GRANT = insert(roles)


def gathered(rows: Iterable[Sequence[Any]]) -> list[Person]:
    """One person from each run of `WITH_ROLES` rows."""
    return [
        Person(*columns, frozenset(Role(row[-1]) for row in held))  # type: ignore[call-arg]
        for columns, held in groupby(rows, lambda row: row[:-1])
    ]


def everyone(db: Connection, among: Select[int] | None = None) -> list[Person]:
    listed = WITH_ROLES if among is None else WITH_ROLES.where(people.c.id.in_(among))
    found = gathered(db.execute(listed.order_by(people.c.id)))
    return sorted(found, key=lambda person: (not person.active, person.name.casefold()))


def by_id(db: Connection, person_id: int) -> Person | None:
    return next(iter(gathered(db.execute(WITH_ROLES.where(people.c.id == person_id)))), None)


def names(db: Connection, person_ids: Collection[int]) -> Names:
    rows = db.execute(
        select(*people.c["id", "name", "erased_at"]).where(people.c.id.in_(person_ids))
    )
    return {row.id: None if row.erased_at else row.name for row in rows}


def id_of(db: Connection, username: str) -> int | None:
    return cast(int | None, db.scalar(_ID_OF, {"username": username}))


def password_hash(db: Connection, person_id: int) -> str | None:
    active = select(people.c.password_hash).where(people.c.id == person_id, people.c.active)
    return cast(str | None, db.scalar(active))


def active_admins(db: Connection) -> int:
    admins = select(func.count()).select_from(people.join(roles))
    return db.scalar(admins.where(roles.c.role == Role.ADMIN, people.c.active)) or 0


def add(
    db: Connection, username: str, name: str, held: Iterable[Role], now: datetime, **more: object
) -> int:
    row = {"username": username, "name": name, "active": True, "version": 1, "created_at": now}
    person_id = add_row(db, people, row | more)
    _grant(db, person_id, held)
    return person_id


def _grant(db: Connection, person_id: int, held: Iterable[Role]) -> None:
    db.execute(_GRANT, [{"person_id": person_id, "role": role} for role in held])


def set_roles(db: Connection, person_id: int, held: Iterable[Role]) -> None:
    db.execute(delete(roles).where(roles.c.person_id == person_id))
    _grant(db, person_id, held)


def change(db: Connection, person_id: int, **values: object) -> None:
    db.execute(update(people).where(people.c.id == person_id).values(**values))


def set_house(db: Connection, person_ids: Iterable[int], house: str) -> None:
    db.execute(update(people).where(people.c.id.in_(person_ids)).values(house=house))


def move_to_the_default_house(db: Connection, leaving: str) -> None:
    db.execute(update(people).where(people.c.house == leaving).values(house=None))


def hold_to_attempt(db: Connection, person_id: int, attempt_id: int) -> bool:
    """False if they are held to another."""
    free = update(people).where(people.c.id == person_id, people.c.attempt_id.is_(None))
    return db.execute(free.values(attempt_id=attempt_id)).rowcount == 1


def release_from_attempt(db: Connection, person_id: int, attempt_id: int) -> None:
    held = update(people).where(people.c.id == person_id, people.c.attempt_id == attempt_id)
    db.execute(held.values(attempt_id=None))


def change_if_unchanged(db: Connection, person_id: int, version: int, **values: object) -> bool:
    same = update(people).where(people.c.id == person_id, people.c.version == version)
    return db.execute(same.values(version=version + 1, **values)).rowcount == 1

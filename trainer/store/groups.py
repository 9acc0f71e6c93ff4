"""Groups, such as a class or a shift, with their trainees and supervisors."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime

from msgspec import Struct
from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    ForeignKey,
    Integer,
    Select,
    String,
    Table,
    delete,
    insert,
    select,
    update,
)

from trainer.store.people import Role
from trainer.store.schema import Moment, add_row, metadata

groups = Table(
    "groups",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", String(80), nullable=False),
    Column("house", String(40), nullable=False),
    Column("archived", Boolean, nullable=False),
    Column("version", Integer, nullable=False),
)

memberships = Table(
    "memberships",
    metadata,
    Column("group_id", ForeignKey("groups.id"), primary_key=True),
    Column("person_id", ForeignKey("people.id"), primary_key=True, index=True),
    Column("role", String(20), primary_key=True),  # trainee or supervisor
    Column("joined_at", Moment),  # none for those who were there from the start
)


class Group(Struct, frozen=True):
    id: int
    name: str
    house: str
    archived: bool
    version: int


def _ids_of(person_id: int, role: Role) -> Select[int]:
    held = select(memberships.c.group_id).correlate(None)
    return held.where(memberships.c.person_id == person_id, memberships.c.role == role)


def every(db: Connection, among: Select[int] | None = None) -> list[Group]:
    listed = select(groups) if among is None else select(groups).where(groups.c.id.in_(among))
    found = (Group(*row) for row in db.execute(listed))
    return sorted(found, key=lambda group: (group.archived, group.name.casefold(), group.id))


def of_person(db: Connection, person_id: int, role: Role) -> list[Group]:
    return every(db, _ids_of(person_id, role))


def members(db: Connection, role: Role) -> defaultdict[int, set[int]]:
    """People's ids, by group."""
    found: defaultdict[int, set[int]] = defaultdict(set)
    for row in db.execute(select(memberships).where(memberships.c.role == role)):
        found[row.group_id].add(row.person_id)
    return found


def houses_of(
    db: Connection, person_ids: Collection[int]
) -> defaultdict[int, list[tuple[int, str]]]:
    """Each trainee's groups with their houses: the newest first, and archived ones last."""
    joined = select(memberships.c.person_id, groups.c.id, groups.c.house).join(groups)
    joined = joined.where(memberships.c.role == Role.TRAINEE)
    joined = joined.where(memberships.c.person_id.in_(person_ids))
    found = defaultdict(list)
    for row in db.execute(joined.order_by(groups.c.archived, groups.c.id.desc())):
        found[row.person_id].append((row.id, row.house))
    return found


def names(db: Connection, group_ids: Collection[int]) -> dict[int, str]:
    rows = db.execute(select(*groups.c["id", "name"]).where(groups.c.id.in_(group_ids)))
    return {row.id: row.name for row in rows}


def supervised_by(supervisor_id: int, group_id: int | None = None) -> Select[int]:
    """The ids of their trainees, as a subquery."""
    theirs = select(memberships.c.person_id).where(
        memberships.c.role == Role.TRAINEE,
        memberships.c.group_id.in_(_ids_of(supervisor_id, Role.SUPERVISOR)),
    )
    return theirs.where(memberships.c.group_id == group_id) if group_id else theirs


def supervises(db: Connection, supervisor_id: int, person_id: int) -> bool:
    theirs = supervised_by(supervisor_id).where(memberships.c.person_id == person_id)
    return db.execute(theirs).first() is not None


def add(db: Connection, name: str, house: str) -> int:
    row = {"name": name, "house": house, "archived": False, "version": 1}
    return add_row(db, groups, row)


def join(
    db: Connection,
    group_id: int,
    role: Role,
    person_ids: Iterable[int],
    now: datetime | None = None,
) -> None:
    """Those who are in it already stay as they are."""
    of_it = memberships.c.group_id == group_id, memberships.c.role == role
    new = set(person_ids) - set(db.scalars(select(memberships.c.person_id).where(*of_it)))
    joining = {"group_id": group_id, "role": role, "joined_at": now}
    if rows := [{"person_id": each, **joining} for each in sorted(new)]:
        db.execute(insert(memberships), rows)


def joinings(db: Connection, person_ids: Collection[int]) -> dict[tuple[int | None, int], datetime]:
    """When these trainees joined, by group and person."""
    dated = select(memberships).where(memberships.c.joined_at.is_not(None))
    dated = dated.where(memberships.c.role == Role.TRAINEE, memberships.c.person_id.in_(person_ids))
    return {(row.group_id, row.person_id): row.joined_at for row in db.execute(dated)}


def leave(db: Connection, group_id: int, role: Role, person_ids: Iterable[int]) -> None:
    of_it = delete(memberships).filter_by(group_id=group_id, role=role)
    db.execute(of_it.where(memberships.c.person_id.in_(person_ids)))


def change(db: Connection, group: Group, **values: object) -> None:
    db.execute(update(groups).filter_by(id=group.id).values(version=group.version + 1, **values))


def move_to_house(db: Connection, house: str, leaving: str) -> None:
    """An archived group keeps the house that it trained under."""
    moved = update(groups).where(groups.c.house == leaving, ~groups.c.archived)
    db.execute(moved.values(house=house, version=groups.c.version + 1))

"""Who came to class, and how long they spent on real felt."""

from collections.abc import Collection
from datetime import date
from typing import Literal

from msgspec import Struct, structs
from sqlalchemy import (
    Column,
    Connection,
    Date,
    ForeignKey,
    Integer,
    String,
    Table,
    delete,
    func,
    insert,
    select,
)

from trainer.store.schema import metadata

attendance = Table(
    "attendance",
    metadata,
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Column("day", Date, primary_key=True),
    Column("group_id", ForeignKey("groups.id"), primary_key=True),
    Column("house", String(40), nullable=False),
    Column("presence", String(10), nullable=False),
    Column("minutes", Integer, nullable=False),
    Column("instructor_id", ForeignKey("people.id"), nullable=False),
)

Presence = Literal["present", "absent", "excused"]


class Entry(Struct, frozen=True):
    person_id: int
    day: date
    group_id: int
    house: str
    presence: Presence
    minutes: int
    instructor_id: int


def of_people(db: Connection, person_ids: Collection[int], day: date | None = None) -> list[Entry]:
    """Oldest first."""
    query = select(attendance).where(attendance.c.person_id.in_(person_ids))
    query = query.where(attendance.c.day == day) if day else query
    query = query.order_by(*attendance.c["day", "person_id", "group_id"])
    return [Entry(*row) for row in db.execute(query)]


def latest_days(db: Connection, group_id: int, most: int) -> list[date]:
    days = select(attendance.c.day).distinct().where(attendance.c.group_id == group_id)
    return list(db.scalars(days.order_by(attendance.c.day.desc()).limit(most)))


def felt_minutes(db: Connection, house: str, person_ids: Collection[int]) -> dict[int, int]:
    sums = select(attendance.c.person_id, func.sum(attendance.c.minutes))
    sums = sums.where(attendance.c.house == house, attendance.c.person_id.in_(person_ids))
    return {row[0]: row[1] for row in db.execute(sums.group_by(attendance.c.person_id))}


def add(db: Connection, entry: Entry) -> None:
    db.execute(insert(attendance), structs.asdict(entry))


def remove_if_unchanged(db: Connection, entry: Entry) -> bool:
    same = (attendance.c[name] == value for name, value in structs.asdict(entry).items())
    return db.execute(delete(attendance).where(*same)).rowcount == 1

"""Each try at a hands-on check. One recorded by mistake is struck out, and stays."""

from collections import Counter
from collections.abc import Collection
from datetime import date

from msgspec import Struct
from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Date,
    ForeignKey,
    Integer,
    String,
    Table,
    UniqueConstraint,
    insert,
    select,
    update,
)

from trainer.game.rulebook import Text
from trainer.store.encoded import Encoded
from trainer.store.requirements import Check
from trainer.store.schema import metadata

tries = Table(
    "hands_on_tries",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("person_id", ForeignKey("people.id"), nullable=False),
    Column("house", String(40), nullable=False),
    Column("day", Date, nullable=False),
    Column("check_key", String(20), nullable=False),
    Column("passed", Boolean, nullable=False),
    Column("struck", Boolean, nullable=False),
    Column("instructor_id", ForeignKey("people.id"), nullable=False),
    Column("title", Encoded(Text), nullable=False),  # the check's name on that day
    Column("once", String(40), nullable=False),
    UniqueConstraint("person_id", "check_key", "once"),
)


class Try(Struct, frozen=True):
    id: int
    person_id: int
    house: str
    day: date
    check_key: str
    passed: bool
    struck: bool
    instructor_id: int
    title: Text


_IN_ORDER = tries.c.day, tries.c.id


def of_people(db: Connection, person_ids: Collection[int], day: date | None = None) -> list[Try]:
    """Oldest first."""
    query = select(*tries.c[Try.__struct_fields__]).where(tries.c.person_id.in_(person_ids))
    query = query.where(tries.c.day == day) if day else query
    return [Try(*row) for row in db.execute(query.order_by(*_IN_ORDER))]


def passes_in_a_row(
    db: Connection, house: str, person_ids: Collection[int]
) -> Counter[tuple[int, str]]:
    """By person and check, up to the latest try."""
    query = select(*tries.c["person_id", "check_key", "passed"]).order_by(*_IN_ORDER)
    query = query.where(tries.c.house == house, tries.c.person_id.in_(person_ids), ~tries.c.struck)
    runs: Counter[tuple[int, str]] = Counter()
    for person_id, key, passed in db.execute(query).all():
        runs[person_id, key] = runs[person_id, key] + 1 if passed else 0
    return runs


def sent_with(db: Connection, once: str) -> set[tuple[int, str]]:
    rows = db.execute(select(tries.c.person_id, tries.c.check_key).where(tries.c.once == once))
    return {(row.person_id, row.check_key) for row in rows}


def add(db: Connection, check: Check, **values: object) -> None:
    row = {"check_key": check.key, "title": check.name}
    db.execute(insert(tries), {"struck": False, **row, **values})


def strike(db: Connection, try_id: int) -> bool:
    standing = update(tries).where(tries.c.id == try_id, ~tries.c.struck)
    return db.execute(standing.values(struck=True)).rowcount == 1

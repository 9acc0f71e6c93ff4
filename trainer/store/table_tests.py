"""Table tests, each with the checklist as it stood when the test began."""

from collections.abc import Collection
from datetime import datetime
from typing import Literal

from msgspec import Struct
from sqlalchemy import (
    JSON,
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Integer,
    String,
    Table,
    Text,
    select,
    update,
)

from trainer.store.encoded import Encoded
from trainer.store.requirements import Checklist
from trainer.store.schema import Moment, add_row, metadata

table_tests = Table(
    "table_tests",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("person_id", ForeignKey("people.id"), nullable=False, index=True),
    Column("house", String(40), nullable=False),
    Column("book_version_id", ForeignKey("rulebook_versions.id"), nullable=False),
    Column("examiner_id", ForeignKey("people.id"), nullable=False),
    Column("started_at", Moment, nullable=False),
    Column("ended_at", Moment),
    Column("outcome", String(10)),
    Column("version", Integer, nullable=False),
    Column("checklist", Encoded(Checklist), nullable=False),
    Column("marks", JSON, nullable=False),
    Column("note", Text, nullable=False, info={"personal": True}),
)

Outcome = Literal["passed", "failed", "stopped"]


class Result(Struct, frozen=True):
    id: int
    book_version_id: int
    ended_at: datetime
    outcome: Outcome


class TableTest(Struct, frozen=True):
    id: int
    person_id: int
    house: str
    book_version_id: int
    examiner_id: int
    started_at: datetime
    ended_at: datetime | None
    outcome: Outcome | None
    version: int
    checklist: Checklist
    marks: list[bool | None]  # one for each point
    note: str


def _where(db: Connection, condition: ColumnElement[bool]) -> list[TableTest]:
    rows = db.execute(select(table_tests).where(condition).order_by(table_tests.c.id))
    return [TableTest(*row) for row in rows]


def of_person(db: Connection, person_id: int) -> list[TableTest]:
    """Oldest first."""
    return _where(db, table_tests.c.person_id == person_id)


def by_id(db: Connection, test_id: int) -> TableTest | None:
    return next(iter(_where(db, table_tests.c.id == test_id)), None)


def latest_results(db: Connection, house: str, person_ids: Collection[int]) -> dict[int, Result]:
    query = select(table_tests.c.person_id, *table_tests.c[Result.__struct_fields__]).where(
        table_tests.c.house == house,
        table_tests.c.person_id.in_(person_ids),
        table_tests.c.outcome.in_(("passed", "failed")),
    )
    rows = db.execute(query.order_by(table_tests.c.ended_at, table_tests.c.id))
    return {person_id: Result(*rest) for person_id, *rest in rows}


def add(db: Connection, checklist: Checklist, **values: object) -> int:
    blank = {"version": 1, "marks": [None] * len(checklist.points), "note": ""}
    return add_row(db, table_tests, {"checklist": checklist, **blank, **values})


def save_if_unchanged(db: Connection, test: TableTest) -> bool:
    same = table_tests.c.id == test.id, table_tests.c.version == test.version
    values = {name: getattr(test, name) for name in ("marks", "note", "ended_at", "outcome")}
    saving = update(table_tests).where(*same).values(version=test.version + 1, **values)
    return db.execute(saving).rowcount == 1

"""What staff have said to a trainee about one of their answers."""

from collections.abc import Collection
from datetime import datetime

from msgspec import Struct
from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Integer,
    String,
    Table,
    Text,
    delete,
    insert,
    select,
    update,
)

from trainer.store.schema import Moment, metadata, people

comments = Table(
    "comments",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("sitting_id", ForeignKey("sittings.id"), nullable=False, index=True),
    Column("number", Integer, nullable=False),
    Column("person_id", ForeignKey("people.id"), nullable=False, index=True),
    Column("author_id", ForeignKey("people.id"), nullable=False),
    Column("text", Text, nullable=False, info={"personal": True}),
    Column("at", Moment, nullable=False),
    Column("read_at", Moment),
    Column("once", String(40), nullable=False),
    sqlite_autoincrement=True,  # so that a stale "remove" never names a newer one
)
_C = comments.c


class Comment(Struct, frozen=True):
    id: int
    sitting_id: int
    number: int
    person_id: int
    author_id: int
    text: str
    at: datetime
    read_at: datetime | None
    once: str
    author: str


def _where(db: Connection, *conditions: ColumnElement[bool]) -> list[Comment]:
    signed = select(comments, people.c.name).join(people, people.c.id == _C.author_id)
    return [Comment(*row) for row in db.execute(signed.where(*conditions).order_by(_C.id))]


def on_answer(db: Connection, sitting_id: int, number: int) -> list[Comment]:
    return _where(db, _C.sitting_id == sitting_id, _C.number == number)


def unread(db: Connection, person_id: int) -> list[Comment]:
    return _where(db, _C.person_id == person_id, _C.read_at.is_(None))


def add(db: Connection, **values: object) -> None:
    db.execute(insert(comments), values)


def mark_read(db: Connection, ids: Collection[int], now: datetime) -> None:
    db.execute(update(comments).where(_C.id.in_(ids), _C.read_at.is_(None)).values(read_at=now))


def remove(db: Connection, comment_id: int) -> None:
    db.execute(delete(comments).where(_C.id == comment_id))

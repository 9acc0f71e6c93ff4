"""What trainees have said about an exam's questions, and the authors' replies."""

from datetime import datetime

from msgspec import Struct
from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Integer,
    Table,
    Text,
    insert,
    select,
    update,
)

from trainer.store.schema import Moment, metadata

question_reports = Table(
    "question_reports",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("attempt_id", ForeignKey("attempts.id"), nullable=False, index=True),
    Column("position", Integer, nullable=False),  # on the paper, from 1
    Column("author_id", ForeignKey("people.id"), nullable=False),
    Column("text", Text, nullable=False, info={"personal": True}),
    Column("at", Moment, nullable=False),
    Column("reply", Text, info={"personal": True}),  # none until it is dealt with
)
_C = question_reports.c
_MOST_LISTED = 100


class Report(Struct, frozen=True):
    id: int
    attempt_id: int
    position: int
    author_id: int
    text: str
    at: datetime
    reply: str | None


def _where(db: Connection, *conditions: ColumnElement[bool]) -> list[Report]:
    listed = select(question_reports).where(*conditions).order_by(_C.id).limit(_MOST_LISTED)
    return [Report(*row) for row in db.execute(listed)]


def of_attempt(db: Connection, attempt_id: int) -> list[Report]:
    return _where(db, _C.attempt_id == attempt_id)


def waiting(db: Connection, author_id: int | None) -> list[Report]:
    """The oldest that have no reply: this author's, or anybody's."""
    return _where(db, _C.reply.is_(None), *([_C.author_id == author_id] if author_id else []))


def add(
    db: Connection, attempt_id: int, position: int, author_id: int, text: str, now: datetime
) -> None:
    row = {"attempt_id": attempt_id, "position": position, "author_id": author_id}
    db.execute(insert(question_reports), {**row, "text": text, "at": now})


def reply(db: Connection, report_id: int, text: str) -> None:
    unanswered = update(question_reports).where(_C.id == report_id, _C.reply.is_(None))
    db.execute(unanswered.values(reply=text))

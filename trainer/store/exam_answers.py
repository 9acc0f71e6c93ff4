"""Each version of a written answer, and any answer that came too late. None is ever removed."""

from collections.abc import Collection
from datetime import UTC, datetime
from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Connection,
    ForeignKey,
    Index,
    Integer,
    String,
    Table,
    UniqueConstraint,
    bindparam,
    insert,
    select,
    update,
)

from trainer.exams.paper import Place
from trainer.store.attempts import attempts
from trainer.store.schema import Moment, metadata

State = Literal["saved", "late", "accepted", "declined"]

exam_answers = Table(
    "exam_answers",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("attempt_id", ForeignKey("attempts.id"), nullable=False),
    Column("place", String(10), nullable=False),
    Column("number", Integer, nullable=False),
    # When it was given, in milliseconds of the server's time as the browser reckoned it.
    # It orders the versions of one answer, however they arrive, and tells a resend from a change.
    Column("stamp", BigInteger, nullable=False),
    Column("given", JSON, nullable=False),
    Column("language", String(2), nullable=False),
    Column("received_at", Moment, nullable=False),
    Column("state", String(10), nullable=False),
    Column("keys_out", Boolean, nullable=False),
    UniqueConstraint("attempt_id", "place", "number", "stamp"),
    Index("ix_exam_answers_state", "state"),
)


class Sent(Struct, frozen=True):
    attempt_id: int
    place: Place
    number: int
    stamp: int
    given: Any  # a written answer's values, or a response at the table
    language: str
    received_at: datetime
    state: State = "saved"
    keys_out: bool = False  # the trainee could already see the answers
    id: int = 0

    @property
    def given_at(self) -> datetime | None:
        """By the browser's word, where it is believable."""
        believable = 0 < self.stamp <= self.received_at.timestamp() * 1000
        return datetime.fromtimestamp(self.stamp / 1000, UTC) if believable else None


_C = exam_answers.c
_SENT = select(*_C[Sent.__struct_fields__]).order_by(_C.stamp)
_VERSIONS = select(_C.stamp).where(
    *(_C[name] == bindparam(name) for name in ("attempt_id", "place", "number"))
)
_STANDING = _SENT.where(
    _C.attempt_id == bindparam("attempt"),
    _C.place == "written",
    _C.state.in_(("saved", "accepted")),
)
_ADD = insert(exam_answers)


def stamps_of(db: Connection, attempt_id: int, place: Place, number: int) -> list[int]:
    return list(db.scalars(_VERSIONS, {"attempt_id": attempt_id, "place": place, "number": number}))


def add(db: Connection, sent: Sent) -> None:
    db.execute(_ADD, {name: getattr(sent, name) for name in Sent.__struct_fields__[:-1]})


def written(db: Connection, attempt_id: int) -> dict[int, Sent]:
    """The version of each written answer that counts, by the question's number."""
    return {row.number: Sent(*row) for row in db.execute(_STANDING, {"attempt": attempt_id})}


def late(db: Connection, attempt_id: int) -> list[Sent]:
    waiting = _SENT.where(_C.attempt_id == attempt_id, _C.state == "late")
    # Taps at the table have no stamp.
    return [Sent(*row) for row in db.execute(waiting.order_by(_C.place, _C.number))]


def attempts_with_late(db: Connection) -> dict[int, tuple[int, int]]:
    """Each one's exam and trainee."""
    waiting = select(*attempts.c["id", "exam_id", "person_id"]).join(exam_answers)
    waiting = waiting.where(_C.state == "late", attempts.c.number.is_not(None))
    rows = db.execute(waiting.order_by(_C.id))
    return {row.id: (row.exam_id, row.person_id) for row in rows}


def decide(db: Connection, ids: Collection[int], state: State) -> None:
    db.execute(update(exam_answers).where(_C.id.in_(ids)).values(state=state))


def every_written(db: Connection, attempt_id: int) -> list[Sent]:
    """Each version of each written answer, whether or not it counts."""
    versions = _SENT.where(_C.attempt_id == attempt_id, _C.place == "written")
    return [Sent(*row) for row in db.execute(versions.order_by(_C.id))]


def overwrite(db: Connection, answer_id: int, given: Any) -> None:
    """Only for an erasure."""
    db.execute(update(exam_answers).where(_C.id == answer_id).values(given=given))

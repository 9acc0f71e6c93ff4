"""Who changed what. Rows are only added, and name people by id, so that they outlive an erasure."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from msgspec import Struct
from sqlalchemy import (
    JSON,
    Column,
    Connection,
    ForeignKey,
    Integer,
    String,
    Table,
    Text,
    insert,
    select,
)

from trainer.store.schema import Moment, add_row, metadata

# Triggers refuse every change to a row. A migration that rebuilds the table must make them again.
history = Table(
    "history",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", Moment, nullable=False),
    Column("actor_id", ForeignKey("people.id"), nullable=False),
    Column("kind", String(40), nullable=False),
    Column("subject_id", ForeignKey("people.id"), index=True),
    Column("details", JSON, nullable=False),
)

# Typed words may name a person or their health, so they are kept where an erasure can blank them.
reasons = Table(
    "history_reasons",
    metadata,
    Column("entry_id", ForeignKey("history.id"), primary_key=True),
    Column("reason", Text, nullable=False, info={"personal": True}),
)


def record(
    db: Connection,
    now: datetime,
    actor_id: int,
    kind: str,
    subject_id: int | None = None,
    **details: object,
) -> None:
    row = {"at": now, "actor_id": actor_id, "kind": kind, "subject_id": subject_id}
    reason = details.pop("reason", None)
    entry_id = add_row(db, history, {**row, "details": details})
    if reason:
        db.execute(insert(reasons), {"entry_id": entry_id, "reason": reason})


class Event(Struct, frozen=True):
    id: int
    at: datetime
    actor_id: int
    kind: str
    subject_id: int | None
    details: dict[str, Any]


class Filter(Struct, frozen=True, kw_only=True):
    kinds: Collection[str] = ()
    subject_id: int | None = None
    involving: int | None = None
    since: datetime | None = None
    until: datetime | None = None
    before_id: int | None = None
    # All that the reader may see: what is about these people, or of these kinds.
    about: Collection[int] | None = None
    or_kinds: Collection[str] = ()


def search(db: Connection, wanted: Filter, most: int | None = None) -> list[Event]:
    """Newest first."""
    c, query = history.c, select(history, reasons.c.reason).outerjoin(reasons)
    query = query.order_by(c.at.desc(), c.id.desc()).limit(most)
    if wanted.about is not None:
        query = query.where(c.subject_id.in_(wanted.about) | c.kind.in_(wanted.or_kinds))
    if wanted.kinds:
        query = query.where(c.kind.in_(wanted.kinds))
    if wanted.subject_id:
        query = query.where(c.subject_id == wanted.subject_id)
    if wanted.involving:
        query = query.where((c.subject_id == wanted.involving) | (c.actor_id == wanted.involving))
    if wanted.since:
        query = query.where(c.at >= wanted.since)
    if wanted.until:
        query = query.where(c.at < wanted.until)
    if wanted.before_id:
        last = history.alias()
        then = select(last.c.at).where(last.c.id == wanted.before_id).scalar_subquery()
        query = query.where((c.at < then) | ((c.at == then) & (c.id < wanted.before_id)))
    return [
        Event(r.id, r.at, r.actor_id, r.kind, r.subject_id, _with_reason(r.details, r.reason))
        for r in db.execute(query)
    ]


def _with_reason(details: dict[str, Any], reason: str | None) -> dict[str, Any]:
    return {**details, "reason": reason} if reason else details

"""Who changed what. Rows are only added, and name people by id, so that they outlive an erasure."""

from datetime import datetime

from sqlalchemy import JSON, Column, Connection, ForeignKey, Integer, String, Table, insert

from trainer.store.schema import Moment, metadata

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


def record(
    db: Connection,
    now: datetime,
    actor_id: int,
    kind: str,
    subject_id: int | None = None,
    **details: object,
) -> None:
    row = {"at": now, "actor_id": actor_id, "kind": kind, "subject_id": subject_id}
    db.execute(insert(history), {**row, "details": details})

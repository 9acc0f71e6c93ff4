"""What happened at a practice table: a row a step, so the last costs the same as the first."""

from collections.abc import Sequence
from datetime import datetime

import msgspec
from sqlalchemy import (
    Column,
    Connection,
    ForeignKey,
    Integer,
    LargeBinary,
    Table,
    delete,
    insert,
    select,
)

from trainer.game.events import AnyEvent, Event
from trainer.store.schema import Moment, metadata

OPENING = 0  # the number of what happens before the trainee's first step

table_logs = Table(
    "table_logs",
    metadata,
    Column("sitting_id", ForeignKey("sittings.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("happened_at", Moment, nullable=False),
    Column("events", LargeBinary, nullable=False),
)
_ADD = insert(table_logs)
_EVENTS = msgspec.json.Decoder(list[AnyEvent])


def add(
    db: Connection, sitting_id: int, number: int, now: datetime, events: Sequence[Event]
) -> None:
    if events:
        row = {"sitting_id": sitting_id, "number": number, "happened_at": now}
        db.execute(_ADD, {**row, "events": msgspec.json.encode(events)})


def take_back(db: Connection, sitting_id: int, number: int) -> None:
    step = table_logs.c.sitting_id == sitting_id, table_logs.c.number == number
    db.execute(delete(table_logs).where(*step))


def events_of(db: Connection, sitting_id: int) -> list[tuple[datetime, Event]] | None:
    """None for a table that was opened before its events were kept."""
    theirs = select(table_logs).where(table_logs.c.sitting_id == sitting_id)
    steps = db.execute(theirs.order_by(table_logs.c.number)).all()
    if not steps or steps[0].number != OPENING:
        return None
    return [(step.happened_at, event) for step in steps for event in _EVENTS.decode(step.events)]

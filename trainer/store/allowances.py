"""What a supervisor has granted one trainee at one exam, beyond its terms."""

from collections import defaultdict
from datetime import datetime

from msgspec import Struct, structs
from sqlalchemy import (
    Column,
    Connection,
    ForeignKey,
    Integer,
    String,
    Table,
    insert,
    select,
)

from trainer.store.schema import Moment, metadata

# A row for each person in each of a supervisor's acts, so that a form sent twice acts once.
allowances = Table(
    "allowances",
    metadata,
    Column("exam_id", ForeignKey("exams.id"), primary_key=True),
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Column("once", String(40), primary_key=True),
    Column("minutes", Integer, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("open_until", Moment),
)


class Allowance(Struct, frozen=True):
    minutes: int = 0
    attempts: int = 0
    open_until: datetime | None = None

    def __add__(self, other: "Allowance") -> "Allowance":
        until = max(filter(None, (self.open_until, other.open_until)), default=None)
        return Allowance(self.minutes + other.minutes, self.attempts + other.attempts, until)


def of_exam(db: Connection, exam_id: int) -> defaultdict[int, Allowance]:
    """By person."""
    found: defaultdict[int, Allowance] = defaultdict(Allowance)
    for row in db.execute(select(allowances).where(allowances.c.exam_id == exam_id)):
        found[row.person_id] += Allowance(row.minutes, row.attempts, row.open_until)
    return found


def count_done(db: Connection, exam_id: int, once: str) -> int:
    same = select(allowances).where(allowances.c.exam_id == exam_id, allowances.c.once == once)
    return len(db.execute(same).all())


def add(db: Connection, exam_id: int, person_id: int, once: str, granted: Allowance) -> None:
    row = {"exam_id": exam_id, "person_id": person_id, "once": once}
    db.execute(insert(allowances), {**row, **structs.asdict(granted)})

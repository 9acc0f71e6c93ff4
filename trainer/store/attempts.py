"""Attempts at an exam: the paper as issued, the clock, and every grade that it has had."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Literal

import msgspec
from msgspec import Struct
from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Index,
    Integer,
    String,
    Table,
    Text,
    UniqueConstraint,
    bindparam,
    func,
    insert,
    select,
    update,
)

from trainer.exams.grading import Corrections, Mark, Score
from trainer.exams.paper import Paper, Place
from trainer.store.encoded import Compressed, Encoded
from trainer.store.exams import Published
from trainer.store.people import Role
from trainer.store.schema import Moment, add_row, metadata, people, roles


class Graded(Struct, frozen=True):
    marks: tuple[Mark, ...]
    score: Score
    corrections: Corrections


attempts = Table(
    "attempts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("exam_id", ForeignKey("exams.id"), nullable=False),
    Column("edition_id", ForeignKey("editions.id"), nullable=False),
    Column("person_id", ForeignKey("people.id"), nullable=False, index=True),
    Column("number", Integer),  # none for an author's preview
    Column("questions_id", ForeignKey("sittings.id")),
    Column("rounds_id", ForeignKey("sittings.id")),
    Column("started_at", Moment, nullable=False),
    Column("deadline", Moment),
    Column("paused_at", Moment),
    Column("ended_at", Moment),
    # The latest grade, while the attempt is over.
    Column("hundredths", Integer),
    Column("passed", Boolean),
    Column("paper", Compressed(Paper), nullable=False),
    UniqueConstraint("exam_id", "person_id", "number"),
    Index("ix_attempts_open", "ended_at", "deadline"),
)

# Only ever added to, but for the reasons that an erasure blanks.
grades = Table(
    "grades",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("attempt_id", ForeignKey("attempts.id"), nullable=False, index=True),
    Column("at", Moment, nullable=False),
    Column("cause", String(20), nullable=False),
    Column("actor_id", ForeignKey("people.id")),
    Column("reason", Text, nullable=False, info={"personal": True}),
    Column("detail", Encoded(Graded), nullable=False),
)

Cause = Literal["handed-in", "expired", "late-answers", "regrade"]


class Attempt(Struct, frozen=True):
    id: int
    exam_id: int
    edition_id: int
    person_id: int
    number: int | None
    questions_id: int | None
    rounds_id: int | None
    started_at: datetime
    deadline: datetime | None
    paused_at: datetime | None
    ended_at: datetime | None
    hundredths: int | None
    passed: bool | None

    def sitting_id(self, place: Place) -> int | None:
        return {"questions": self.questions_id, "rounds": self.rounds_id}.get(place)

    def seconds_left(self, now: datetime) -> float | None:
        return (self.deadline - (self.paused_at or now)).total_seconds() if self.deadline else None


class Grade(Struct, frozen=True):
    at: datetime
    cause: Cause
    actor_id: int | None
    reason: str
    graded: Graded


_ATTEMPTS = select(*attempts.c[Attempt.__struct_fields__]).order_by(attempts.c.id)
_THIS = attempts.c.id == bindparam("attempt")
_BY_ID, _PAPER = _ATTEMPTS.where(_THIS), select(attempts.c.paper).where(_THIS)
_COUNTS = attempts.c.number.is_not(None)


def _where(db: Connection, *conditions: ColumnElement[bool]) -> list[Attempt]:
    return [Attempt(*row) for row in db.execute(_ATTEMPTS.where(*conditions))]


def by_id(db: Connection, attempt_id: int) -> Attempt | None:
    row = db.execute(_BY_ID, {"attempt": attempt_id}).first()
    return Attempt(*row) if row else None


def of_person(db: Connection, person_id: int) -> list[Attempt]:
    return _where(db, attempts.c.person_id == person_id, _COUNTS)


def of_exam(db: Connection, exam_id: int) -> list[Attempt]:
    return _where(db, attempts.c.exam_id == exam_id, _COUNTS)


def ended_on(db: Connection, edition: Published) -> list[Attempt]:
    of_it = attempts.c.exam_id == edition.exam_id, attempts.c.edition_id == edition.id
    return _where(db, *of_it, attempts.c.ended_at.is_not(None))


def trainees_yet_to_sit(db: Connection, exam_id: int) -> int:
    sat = select(attempts.c.person_id).where(attempts.c.exam_id == exam_id, _COUNTS)
    others = select(func.count()).join_from(people, roles).where(people.c.id.not_in(sat))
    return db.scalar(others.where(roles.c.role == Role.TRAINEE, people.c.active)) or 0


def of_people(
    db: Connection,
    person_ids: Collection[int],
    exam_ids: Collection[int] | None = None,
    since: datetime | None = None,
    before: datetime | None = None,
) -> list[Attempt]:
    """At these exams or any, and begun between these moments."""
    wanted: list[ColumnElement[bool]] = [attempts.c.person_id.in_(person_ids), _COUNTS]
    if exam_ids is not None:
        wanted.append(attempts.c.exam_id.in_(exam_ids))
    if since:
        wanted.append(attempts.c.started_at >= since)
    if before:
        wanted.append(attempts.c.started_at < before)
    return _where(db, *wanted)


def exams_passed(db: Connection, person_ids: Collection[int]) -> set[tuple[int, int]]:
    """Pairs of person and exam, by each attempt's latest grade."""
    passed = select(*attempts.c["person_id", "exam_id"]).where(_COUNTS, attempts.c.passed)
    rows = db.execute(passed.where(attempts.c.person_id.in_(person_ids)))
    return {(person_id, exam_id) for person_id, exam_id in rows}


def with_sitting(db: Connection, person_id: int, sitting_id: int) -> Attempt:
    has_it = (attempts.c.questions_id == sitting_id) | (attempts.c.rounds_id == sitting_id)
    return _where(db, attempts.c.person_id == person_id, has_it)[0]


def running_past(db: Connection, moment: datetime) -> list[Attempt]:
    running = attempts.c.ended_at.is_(None), attempts.c.paused_at.is_(None)
    return _where(db, *running, attempts.c.deadline < moment)


def paper_of(db: Connection, attempt_id: int) -> Paper:
    paper: Paper = db.execute(_PAPER, {"attempt": attempt_id}).scalar_one()
    return paper


def add(db: Connection, paper: Paper, **values: object) -> int:
    return add_row(db, attempts, {"paper": paper, **values})


def change(db: Connection, attempt: Attempt, **values: object) -> Attempt:
    db.execute(update(attempts).where(_THIS), {"attempt": attempt.id, **values})
    return msgspec.structs.replace(attempt, **values)


def add_grade(db: Connection, attempt: Attempt, grade: Grade) -> Attempt:
    row = {name: getattr(grade, name) for name in ("at", "cause", "actor_id", "reason")}
    db.execute(insert(grades), {"attempt_id": attempt.id, "detail": grade.graded, **row})
    score = grade.graded.score
    return change(db, attempt, hundredths=score.hundredths, passed=score.passed)


def grades_of(db: Connection, attempt_id: int) -> Sequence[Grade]:
    """Oldest first."""
    rows = db.execute(select(grades).where(grades.c.attempt_id == attempt_id).order_by(grades.c.id))
    return [Grade(r.at, r.cause, r.actor_id, r.reason, r.detail) for r in rows]

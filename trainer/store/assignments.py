"""Assignments to a group or a person, and what one person has been granted or has kept."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date, datetime
from typing import Literal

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
    delete,
    insert,
    select,
    update,
)

from trainer.store.groups import groups, memberships
from trainer.store.people import Role
from trainer.store.schema import Moment, add_row, metadata

assignments = Table(
    "assignments",
    metadata,
    Column("id", Integer, primary_key=True),
    # One of these two.
    Column("group_id", ForeignKey("groups.id"), index=True),
    Column("person_id", ForeignKey("people.id"), index=True),
    Column("kind", String(20), nullable=False),
    Column("house", String(40), nullable=False),
    Column("skill", String(40)),
    Column("exam_id", ForeignKey("exams.id")),
    Column("amount", Integer, nullable=False),
    Column("percent", Integer, nullable=False),
    Column("counts_assumed", Boolean, nullable=False),
    Column("starts_on", Date, nullable=False),
    Column("begins_at", Moment, nullable=False),
    Column("due_on", Date, nullable=False),
    Column("course_start", Date),
    Column("week", Integer),
    Column("author_id", ForeignKey("people.id"), nullable=False),
    Column("cancelled", Boolean, nullable=False),
    Column("version", Integer, nullable=False),
    Column("restarted_on", Date),
)

extensions = Table(
    "extensions",
    metadata,
    Column("assignment_id", ForeignKey("assignments.id"), primary_key=True),
    Column("person_id", ForeignKey("people.id"), primary_key=True, index=True),
    Column("due_on", Date, nullable=False),
    Column("reason", String(300), nullable=False, info={"personal": True}),
)

# Who had met a target when it was changed.
completions = Table(
    "completions",
    metadata,
    Column("assignment_id", ForeignKey("assignments.id"), primary_key=True),
    Column("person_id", ForeignKey("people.id"), primary_key=True, index=True),
    Column("met_at", Moment, nullable=False),
)

Kind = Literal["drill", "table", "exam"]


class Assignment(Struct, frozen=True):
    id: int
    group_id: int | None
    person_id: int | None
    kind: Kind
    house: str
    skill: str | None
    exam_id: int | None
    amount: int  # answers, or minutes at the table
    percent: int
    counts_assumed: bool
    starts_on: date
    begins_at: datetime
    due_on: date
    course_start: date | None
    week: int | None
    version: int
    restarted_on: date | None  # when its group changed house

    @property
    def first_day(self) -> date:
        return self.restarted_on or self.starts_on


class Extension(Struct, frozen=True):
    due_on: date
    reason: str


_EVERY = select(*assignments.c[Assignment.__struct_fields__])
_LIVE = _EVERY.where(~assignments.c.cancelled).order_by(assignments.c.due_on, assignments.c.id)


def by_id(db: Connection, assignment_id: int, even_cancelled: bool = False) -> Assignment | None:
    row = db.execute((_EVERY if even_cancelled else _LIVE).filter_by(id=assignment_id)).first()
    return Assignment(*row) if row else None


def subjects(
    db: Connection, ids: Collection[int]
) -> dict[int, tuple[str | None, int | None, int | None]]:
    """Each one's skill, exam and group."""
    query = select(*assignments.c["id", "skill", "exam_id", "group_id"])
    rows = db.execute(query.where(assignments.c.id.in_(ids)))
    return {row.id: (row.skill, row.exam_id, row.group_id) for row in rows}


def given_to(
    db: Connection, group_ids: Collection[int], person_ids: Collection[int]
) -> list[Assignment]:
    """Soonest due first, without the cancelled."""
    theirs = assignments.c.group_id.in_(group_ids) | assignments.c.person_id.in_(person_ids)
    return [Assignment(*row) for row in db.execute(_LIVE.where(theirs))]


def reaching(db: Connection, person_ids: Collection[int]) -> list[tuple[Assignment, list[int]]]:
    """Each with those of these people who have it, directly or by a group that is not archived."""
    trainees = select(*memberships.c["group_id", "person_id"]).join(groups)
    trainees = trainees.where(memberships.c.role == Role.TRAINEE, ~groups.c.archived)
    trainees = trainees.order_by(memberships.c.person_id)
    members = defaultdict(list)
    for group_id, person_id in db.execute(trainees.where(memberships.c.person_id.in_(person_ids))):
        members[group_id].append(person_id)
    return [
        (each, [each.person_id] if each.person_id else members[each.group_id])
        for each in given_to(db, list(members), person_ids)
    ]


def exam_ids_for(db: Connection, person_id: int, now: datetime) -> set[int]:
    """Of the exams assigned to the person that have begun."""
    theirs = (each for each, _ in reaching(db, [person_id]))
    return {each.exam_id for each in theirs if each.exam_id and each.begins_at <= now}


def add(db: Connection, **values: object) -> int:
    row = {"cancelled": False, "version": 1, **values}
    return add_row(db, assignments, row)


def change_if_unchanged(db: Connection, assignment_id: int, version: int, **values: object) -> bool:
    same = update(assignments).where(
        assignments.c.id == assignment_id, assignments.c.version == version
    )
    return db.execute(same.values(version=version + 1, **values)).rowcount == 1


def cancel(db: Connection, ids: Collection[int]) -> None:
    db.execute(update(assignments).where(assignments.c.id.in_(ids)).values(cancelled=True))


def extensions_of(db: Connection, person_ids: Collection[int]) -> dict[tuple[int, int], Extension]:
    """By assignment and person."""
    rows = db.execute(select(extensions).where(extensions.c.person_id.in_(person_ids)))
    return {(r.assignment_id, r.person_id): Extension(r.due_on, r.reason) for r in rows}


def extend(db: Connection, assignment_id: int, person_id: int, granted: Extension) -> None:
    key = {"assignment_id": assignment_id, "person_id": person_id}
    db.execute(delete(extensions).filter_by(**key))
    db.execute(insert(extensions), {**key, "due_on": granted.due_on, "reason": granted.reason})


def completions_of(db: Connection, person_ids: Collection[int]) -> dict[tuple[int, int], datetime]:
    """By assignment and person."""
    rows = db.execute(select(completions).where(completions.c.person_id.in_(person_ids)))
    return {(row.assignment_id, row.person_id): row.met_at for row in rows}


def complete(db: Connection, assignment_id: int, met_at: dict[int, datetime]) -> None:
    """`met_at` is by person. Those who have completed it already stay as they are."""
    known = completions_of(db, list(met_at))
    if rows := [
        {"assignment_id": assignment_id, "person_id": person_id, "met_at": moment}
        for person_id, moment in met_at.items()
        if (assignment_id, person_id) not in known
    ]:
        db.execute(insert(completions), rows)

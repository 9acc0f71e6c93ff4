"""Active time in the app, and the practice answers that an assignment is measured by."""

from collections.abc import Collection
from datetime import datetime
from operator import itemgetter

from sqlalchemy import Connection, case, func, literal, select

from trainer.store.schema import Moment, marks, sittings
from trainer.store.scores import SLOWEST_MS
from trainer.store.sittings import NOT_PRACTICE, Mode

AT_THE_TABLE = (Mode.PRACTICE, Mode.AUDITION)
_ACTIVE_MS = case((marks.c.duration_ms > SLOWEST_MS, SLOWEST_MS), else_=marks.c.duration_ms)


def active_ms(
    db: Connection,
    person_ids: Collection[int],
    house: str | None = None,
    modes: Collection[str] | None = None,
    since: datetime | None = None,
) -> dict[int, int]:
    """For each of these people. With no `modes`, in every mode but an author's preview."""
    sums = select(marks.c.person_id, func.sum(_ACTIVE_MS)).group_by(marks.c.person_id)
    sums = sums.where(marks.c.person_id.in_(person_ids))
    sums = sums.where(marks.c.mode != Mode.PREVIEW if modes is None else marks.c.mode.in_(modes))
    if house:
        sums = sums.where(marks.c.house == house)
    if since:
        sums = sums.where(marks.c.answered_at >= since)
    return dict.fromkeys(person_ids, 0) | {person: int(ms) for person, ms in db.execute(sums)}


def stamps(db: Connection, person_ids: Collection[int]) -> dict[int, tuple[int, ...]]:
    """What changes whenever a person gets a mark.

    The lengths are there for an audition, whose marks come when it is closed.
    """
    sums = func.sum(sittings.c.answered), func.sum(sittings.c.length), func.count()
    theirs = select(sittings.c.person_id, *sums).where(sittings.c.person_id.in_(person_ids))
    return {row[0]: tuple(row[1:]) for row in db.execute(theirs.group_by(sittings.c.person_id))}


def drill_answers(
    db: Connection, person_ids: Collection[int], house: str, skill: str, since: datetime
) -> list[tuple[int, tuple[datetime, bool, bool]]]:
    """Whose each is; then its time, whether it was right and whether assumed. Oldest first."""
    # A bare date or an order here would make SQLite read every skill, by the index on time.
    found = select(*marks.c["person_id", "answered_at", "id", "correct", "assumed"])
    found = found.where(marks.c.person_id.in_(person_ids), marks.c.skill == skill)
    found = found.where(marks.c.house == house, marks.c.mode.not_in(NOT_PRACTICE + AT_THE_TABLE))
    found = found.where(func.coalesce(marks.c.answered_at, literal(since, Moment)) >= since)
    rows = sorted(db.execute(found), key=itemgetter(1, 2))
    return [(row[0], (row[1], row[3], row[4])) for row in rows]


def table_steps(
    db: Connection, person_ids: Collection[int], house: str, since: datetime
) -> list[tuple[int, tuple[datetime, int]]]:
    """Whose each is; then its time and its active milliseconds. Each person's oldest first."""
    found = select(*marks.c["person_id", "answered_at"], _ACTIVE_MS)
    found = found.where(marks.c.person_id.in_(person_ids), marks.c.answered_at >= since)
    found = found.where(marks.c.house == house, marks.c.mode.in_(AT_THE_TABLE))
    rows = db.execute(found.order_by(*marks.c["person_id", "answered_at", "id"]))
    return [(row[0], (row[1], row[2])) for row in rows]

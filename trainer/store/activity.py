"""Active time in the app, and the practice answers that an assignment is measured by."""

from collections.abc import Collection
from datetime import datetime
from operator import itemgetter

from sqlalchemy import Connection, exists, func, literal, select

from trainer.store.answers import FIRST_MARK
from trainer.store.attempts import attempts
from trainer.store.exams import editions
from trainer.store.schema import Moment, answers, marks, people, sittings
from trainer.store.scores import ACTIVE_MS
from trainer.store.sittings import NOT_PRACTICE, Mode

AT_THE_TABLE = (Mode.PRACTICE, Mode.AUDITION)
# Found by way of the few editions that have been regraded, so that a sum reads only an index.
_ADDED_BY_REGRADES = (
    select(marks.c.id)
    .where(
        editions.c.corrections.is_not(None),
        attempts.c.edition_id == editions.c.id,
        answers.c.sitting_id.in_([attempts.c.questions_id, attempts.c.rounds_id]),
        marks.c.answer_id == answers.c.id,
        ~FIRST_MARK,
    )
    .correlate(None)
)


def active_ms(db: Connection, person_ids: Collection[int], house: str) -> dict[int, int]:
    """For each of these people, in every mode but an author's preview."""
    sums = select(marks.c.person_id, func.sum(ACTIVE_MS)).group_by(marks.c.person_id)
    sums = sums.where(marks.c.person_id.in_(person_ids), marks.c.house == house)
    sums = sums.where(marks.c.mode != Mode.PREVIEW, marks.c.id.not_in(_ADDED_BY_REGRADES))
    return dict.fromkeys(person_ids, 0) | {person: int(ms) for person, ms in db.execute(sums)}


def begun(db: Connection, person_ids: Collection[int]) -> set[int]:
    """Those who have given an answer. It reads each one's sittings only as far as the first."""
    answered = exists().where(sittings.c.person_id == people.c.id, sittings.c.answered > 0)
    return set(db.scalars(select(people.c.id).where(people.c.id.in_(person_ids), answered)))


def last_active(db: Connection, person_ids: Collection[int]) -> dict[int, datetime]:
    latest = select(sittings.c.person_id, func.max(sittings.c.touched_at))
    latest = latest.where(sittings.c.person_id.in_(person_ids), sittings.c.answered > 0)
    return dict(db.execute(latest.group_by(sittings.c.person_id)).all())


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
    found = select(*marks.c["person_id", "answered_at"], ACTIVE_MS)
    found = found.where(marks.c.person_id.in_(person_ids), marks.c.answered_at >= since)
    found = found.where(marks.c.house == house, marks.c.mode.in_(AT_THE_TABLE))
    rows = db.execute(found.order_by(*marks.c["person_id", "answered_at", "id"]))
    return [(row[0], (row[1], row[2])) for row in rows]

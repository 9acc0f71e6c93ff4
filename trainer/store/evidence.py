"""What sign-off reads from other parts of the school, for many people at once."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import Connection, select

from trainer.store.assignments import assignments
from trainer.store.attempts import attempts
from trainer.store.groups import groups, memberships
from trainer.store.people import Role
from trainer.store.schema import people

Names = dict[int, str | None]  # None for an erased person


def exams_passed(db: Connection, person_ids: Collection[int]) -> set[tuple[int, int]]:
    """Pairs of person and exam, by each attempt's latest grade."""
    passed = select(attempts.c.person_id, attempts.c.exam_id).where(
        attempts.c.person_id.in_(person_ids), attempts.c.number.is_not(None), attempts.c.passed
    )
    return {(person_id, exam_id) for person_id, exam_id in db.execute(passed)}


def group_houses(
    db: Connection, person_ids: Collection[int]
) -> defaultdict[int, list[tuple[int, str]]]:
    """Each trainee's groups with their houses: the newest first, and archived ones last."""
    joined = select(memberships.c.person_id, groups.c.id, groups.c.house).join(groups)
    joined = joined.where(memberships.c.role == Role.TRAINEE)
    joined = joined.where(memberships.c.person_id.in_(person_ids))
    found = defaultdict(list)
    for row in db.execute(joined.order_by(groups.c.archived, groups.c.id.desc())):
        found[row.person_id].append((row.id, row.house))
    return found


def names(db: Connection, person_ids: Collection[int]) -> Names:
    rows = db.execute(
        select(*people.c["id", "name", "erased_at"]).where(people.c.id.in_(person_ids))
    )
    return {row.id: None if row.erased_at else row.name for row in rows}


def assignment_subjects(
    db: Connection, ids: Collection[int]
) -> dict[int, tuple[str | None, int | None, int | None]]:
    """Each one's skill, exam and group."""
    query = select(*assignments.c["id", "skill", "exam_id", "group_id"])
    rows = db.execute(query.where(assignments.c.id.in_(ids)))
    return {row.id: (row.skill, row.exam_id, row.group_id) for row in rows}


def group_names(db: Connection, group_ids: Collection[int]) -> dict[int, str]:
    rows = db.execute(select(*groups.c["id", "name"]).where(groups.c.id.in_(group_ids)))
    return {row.id: row.name for row in rows}

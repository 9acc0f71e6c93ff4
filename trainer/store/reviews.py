"""How each skill went in each mixed sitting."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

from msgspec import Struct, structs
from sqlalchemy import Connection, func, insert, select

from trainer.store.schema import reviews
from trainer.store.sittings import Sitting

_IN_ORDER = reviews.c["reviewed_at", "sitting_id", "skill"]


class Result(Struct, frozen=True):
    skill: str
    reviewed_at: datetime
    scored: int
    scored_right: int


class Review(Result, frozen=True):
    schedule: str  # the `fsrs` card, as JSON


def by_skill(db: Connection, person_id: int, house: str) -> defaultdict[str, list[Review]]:
    """Oldest first."""
    query = select(*reviews.c[Review.__struct_fields__]).order_by(*_IN_ORDER)
    found = defaultdict(list)
    for row in db.execute(query.where(reviews.c.person_id == person_id, reviews.c.house == house)):
        found[row.skill].append(Review(*row))
    return found


def counts(db: Connection, house: str, person_ids: Collection[int]) -> dict[int, int]:
    counted = select(reviews.c.person_id, func.count()).group_by(reviews.c.person_id)
    counted = counted.where(reviews.c.house == house, reviews.c.person_id.in_(person_ids))
    return {row[0]: row[1] for row in db.execute(counted)}


def results(
    db: Connection, house: str, person_ids: Collection[int]
) -> defaultdict[int, defaultdict[str, list[Result]]]:
    """By person and skill, oldest first."""
    query = select(*reviews.c["person_id", "skill", "reviewed_at", "scored", "scored_right"])
    query = query.where(reviews.c.house == house, reviews.c.person_id.in_(person_ids))
    found: defaultdict[int, defaultdict[str, list[Result]]] = defaultdict(lambda: defaultdict(list))
    for person_id, skill, at, scored, right in db.execute(query.order_by(*_IN_ORDER)):
        found[person_id][skill].append(Result(skill, at, scored, right))
    return found


def add(db: Connection, sitting: Sitting, house: str, review: Review) -> None:
    whose = {"sitting_id": sitting.id, "person_id": sitting.person_id, "house": house}
    db.execute(insert(reviews), {**whose, **structs.asdict(review)})

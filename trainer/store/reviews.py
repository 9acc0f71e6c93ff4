"""How each skill went in each mixed sitting."""

from collections import defaultdict
from datetime import datetime

from msgspec import Struct, structs
from sqlalchemy import Connection, insert, select

from trainer.store.schema import reviews
from trainer.store.sittings import Sitting


class Review(Struct, frozen=True):
    skill: str
    reviewed_at: datetime
    scored: int
    scored_right: int
    schedule: str  # the `fsrs` card, as JSON


def by_skill(db: Connection, person_id: int, house: str) -> defaultdict[str, list[Review]]:
    """Oldest first."""
    query = select(*reviews.c[Review.__struct_fields__]).order_by(reviews.c.reviewed_at)
    found = defaultdict(list)
    for row in db.execute(query.where(reviews.c.person_id == person_id, reviews.c.house == house)):
        found[row.skill].append(Review(*row))
    return found


def add(db: Connection, sitting: Sitting, house: str, review: Review) -> None:
    whose = {"sitting_id": sitting.id, "person_id": sitting.person_id, "house": house}
    db.execute(insert(reviews), {**whose, **structs.asdict(review)})

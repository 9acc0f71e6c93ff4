"""The answers behind a figure."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection, Row, select

from trainer.store.answers import FIRST_MARK, ITEMS, Item, item_of
from trainer.store.schema import answers, items, marks
from trainer.store.selection import Selection

_LISTED = ITEMS.add_columns(
    answers.c.sitting_id, *marks.c["person_id", "house"], FIRST_MARK.label("as_issued")
).select_from(marks.join(answers).join(items))
_NEWEST_FIRST = marks.c.answered_at.desc(), marks.c.id.desc()


class Listed(Struct, frozen=True):
    person_id: int
    house: str
    sitting_id: int
    item: Item
    regraded: bool  # its mark no longer follows from its question's solution


def _listed(row: Row[*tuple[Any, ...]]) -> Listed:
    return Listed(row.person_id, row.house, row.sitting_id, item_of(row), not row.as_issued)


def newest(db: Connection, chosen: Selection, skip: int, most: int) -> list[Listed]:
    ordered = select(marks.c.id).where(*chosen.conditions).order_by(*_NEWEST_FIRST)
    ids = db.scalars(ordered.offset(skip).limit(most)).all()
    return list(
        map(_listed, db.execute(_LISTED.where(marks.c.id.in_(ids)).order_by(*_NEWEST_FIRST)))
    )


def every(db: Connection, chosen: Selection) -> Iterator[Listed]:
    """By person, then oldest first: an index's order, so they are read as they are needed."""
    ordered = _LISTED.where(*chosen.conditions).order_by(*marks.c["person_id", "answered_at", "id"])
    return map(_listed, db.execute(ordered.execution_options(yield_per=500)))

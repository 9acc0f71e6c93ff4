"""Each house's course, once somebody has edited the one that ships."""

from msgspec import Struct
from sqlalchemy import Column, Connection, Integer, String, Table, insert, select, update

from trainer.store.encoded import Encoded
from trainer.store.schema import metadata


class Lesson(Struct, frozen=True):
    week: int  # 0 if it is left out
    answers: int
    percent: int


class Plan(Struct, frozen=True):
    drills: dict[str, Lesson]
    table_minutes: tuple[int, ...]  # in each week
    exam_id: int | None
    exam_week: int


courses = Table(
    "courses",
    metadata,
    Column("house", String(40), primary_key=True),
    Column("version", Integer, nullable=False),
    Column("plan", Encoded(Plan), nullable=False),
)


def load(db: Connection, house: str) -> tuple[Plan | None, int]:
    """With its version, which is 0 until it is first saved."""
    row = db.execute(select(courses).where(courses.c.house == house)).first()
    return (row.plan, row.version) if row else (None, 0)


def save_if_unchanged(db: Connection, house: str, version: int, plan: Plan) -> bool:
    values = {"version": version + 1, "plan": plan}
    if version == 0 and load(db, house)[0] is None:
        db.execute(insert(courses), {"house": house, **values})
        return True
    same = update(courses).where(courses.c.house == house, courses.c.version == version)
    return db.execute(same.values(**values)).rowcount == 1

"""What each house asks of a dealer before it signs them off."""

import msgspec
from msgspec import Struct
from sqlalchemy import Column, Connection, Integer, String, Table, insert, select, update

from trainer.game import rulebook
from trainer.store.encoded import Encoded
from trainer.store.schema import metadata


class Check(Struct, frozen=True):
    """A hands-on check. Its key outlives a change of name."""

    key: str
    name: rulebook.Text
    passes: int  # in a row


class Point(Struct, frozen=True):
    text: rulebook.Text
    must_pass: bool = False


class Checklist(Struct, frozen=True):
    points: tuple[Point, ...]
    pass_percent: int


class Requirements(Struct, frozen=True, kw_only=True):
    # Those left out, so that a skill which a new rule brings in is asked for.
    skills_excused: tuple[str, ...] = ()
    exam_ids: tuple[int, ...] = ()
    hours: int
    felt_hours: int  # of those
    checks: tuple[Check, ...]
    checklist: Checklist
    months: int
    version: int = 0  # 0 until the house saves its own


requirements = Table(
    "requirements",
    metadata,
    Column("house", String(40), primary_key=True),
    Column("version", Integer, nullable=False),
    Column("terms", Encoded(Requirements), nullable=False),
)


def by_house(db: Connection) -> dict[str, Requirements]:
    return {row.house: row.terms for row in db.execute(select(requirements))}


def save_if_unchanged(db: Connection, house: str, edited: Requirements) -> bool:
    saved = msgspec.structs.replace(edited, version=edited.version + 1)
    row = {"version": saved.version, "terms": saved}
    if not edited.version and house not in by_house(db):
        db.execute(insert(requirements), {"house": house, **row})
        return True
    same = requirements.c.house == house, requirements.c.version == edited.version
    return db.execute(update(requirements).where(*same).values(row)).rowcount == 1

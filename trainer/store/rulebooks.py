"""Rulebook versions: immutable snapshots, told apart by their content."""

from hashlib import sha256

import msgspec
from sqlalchemy import Connection, func, select

from trainer.game.rulebook import Rulebook, Text
from trainer.store.schema import add_row
from trainer.store.schema import rulebook_versions as versions


class Version(msgspec.Struct, frozen=True):
    id: int
    house: str
    number: int
    name: Text


def keep(db: Connection, book: Rulebook) -> int:
    snapshot = msgspec.json.encode(book)
    digest = sha256(snapshot).hexdigest()
    known: int | None = db.scalar(select(versions.c.id).where(versions.c.digest == digest))
    row = {"house": book.id, "version": book.version, "digest": digest}
    return known or add_row(db, versions, {"snapshot": snapshot.decode(), **row})


def load(db: Connection, version_id: int) -> Rulebook | None:
    snapshot = db.scalar(select(versions.c.snapshot).where(versions.c.id == version_id))
    return msgspec.json.decode(snapshot, type=Rulebook) if snapshot else None


def ids(db: Connection) -> list[int]:
    """By house, each house's newest first."""
    return list(db.scalars(select(versions.c.id).order_by(versions.c.house, versions.c.id.desc())))


def last_number(db: Connection, house: str) -> int:
    return db.scalar(select(func.max(versions.c.version)).where(versions.c.house == house)) or 0

"""The casino's own houses with their drafts, and what holds for the whole casino."""

import msgspec
from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Connection,
    ForeignKey,
    Integer,
    String,
    Table,
    delete,
    insert,
    select,
    update,
)

from trainer.files.rulebook_drafts import Draft
from trainer.store.encoded import Encoded
from trainer.store.schema import metadata

houses = Table(
    "houses",
    metadata,
    Column("id", String(40), primary_key=True),
    Column("rulebook_version_id", ForeignKey("rulebook_versions.id")),  # none until published
    Column("draft", Encoded(Draft)),
    Column("revision", Integer, nullable=False),
)

# One row, which the migration makes.
casinos = Table(
    "casino",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("set_up", Boolean, nullable=False),
    Column("default_house", String(40)),
    Column("zone", String(64)),
    Column("hidden", JSON, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("changes", Integer, nullable=False),  # to this row or to what is published
)
_CHANGES = select(casinos.c.changes)


class House(msgspec.Struct, frozen=True):
    id: str
    version_id: int | None
    draft: Draft | None
    revision: int


class Casino(msgspec.Struct, frozen=True):
    set_up: bool
    default_house: str | None
    zone: str | None
    hidden: tuple[str, ...]
    revision: int
    changes: int


def casino(db: Connection) -> Casino:
    return msgspec.convert(db.execute(select(casinos)).one(), Casino, from_attributes=True)


def change_casino(db: Connection, **values: object) -> None:
    db.execute(update(casinos).values(revision=casinos.c.revision + 1, **values))


def changes(db: Connection) -> int:
    return int(db.execute(_CHANGES).scalar_one())


def count_a_change(db: Connection) -> None:
    db.execute(update(casinos).values(changes=casinos.c.changes + 1))


def published(db: Connection) -> dict[str, int]:
    query = select(houses.c.id, houses.c.rulebook_version_id).order_by(houses.c.id)
    return {house: version_id for house, version_id in db.execute(query) if version_id}


def own(db: Connection, only: str | None = None) -> list[House]:
    query = select(houses).filter_by(id=only) if only else select(houses)
    return [House(*row) for row in db.execute(query.order_by(houses.c.id))]


def add(db: Connection, draft: Draft) -> House:
    db.execute(insert(houses), {"id": draft.book.id, "draft": draft, "revision": 1})
    return House(draft.book.id, None, draft, 1)


def save(db: Connection, house: House) -> bool:
    """False, with nothing saved, if the house has moved on from its `revision`."""
    row = {"rulebook_version_id": house.version_id, "draft": house.draft}
    unmoved = update(houses).where(houses.c.id == house.id, houses.c.revision == house.revision)
    return db.execute(unmoved.values(revision=house.revision + 1, **row)).rowcount == 1


def remove(db: Connection, house: str) -> None:
    db.execute(delete(houses).where(houses.c.id == house))

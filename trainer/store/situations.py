"""The pit boss's situations, and the layouts that an undo goes back to."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from msgspec import Struct
from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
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

from trainer.game.rulebook import Text
from trainer.play.builder.layout import Layout
from trainer.questions.written.model import either
from trainer.store.encoded import Encoded
from trainer.store.schema import Moment, add_row, metadata
from trainer.words.language import language

UNDO_DEPTH = 100


class Caption(Struct, frozen=True):
    """As typed: either language may be empty."""

    title: Text = Text("", "")
    note: Text = Text("", "")


situations = Table(
    "situations",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("author_id", ForeignKey("people.id"), nullable=False),
    Column("house", String(40), nullable=False, index=True),
    Column("caption", Encoded(Caption), nullable=False),
    Column("layout", Encoded(Layout), nullable=False),
    Column("retired", Boolean, nullable=False),
    Column("changed_at", Moment, nullable=False),
    Column("form_key", String(32), unique=True),  # so that a form sent twice makes one
    Column("change_key", String(40)),  # so that the last change is known if it is sent again
)

earlier_layouts = Table(
    "earlier_layouts",
    metadata,
    Column("situation_id", ForeignKey("situations.id"), primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("layout", Encoded(Layout), nullable=False),
)


class Stored(Struct, frozen=True):
    id: int
    revision: int
    author_id: int
    house: str
    caption: Caption
    layout: Layout
    retired: bool
    changed_at: datetime

    @property
    def title(self) -> Text:
        given = either(self.caption.title.en, self.caption.title.es)
        unnamed = (language(code).say("Situation %(n)s", n=self.id) for code in ("en", "es"))
        return given if given.en else Text(*unnamed)

    @property
    def note(self) -> Text:
        return either(self.caption.note.en, self.caption.note.es)


def _found(db: Connection, *conditions: ColumnElement[bool]) -> list[Stored]:
    columns = situations.c[Stored.__struct_fields__]
    newest_first = situations.c.changed_at.desc(), situations.c.id.desc()
    rows = db.execute(select(*columns).where(*conditions).order_by(*newest_first))
    return [Stored(*row) for row in rows]


def by_ids(db: Connection, ids: Iterable[int]) -> dict[int, Stored]:
    return {each.id: each for each in _found(db, situations.c.id.in_(list(ids)))}


def of_house(db: Connection, house: str) -> list[Stored]:
    return _found(db, situations.c.house == house, ~situations.c.retired)


def listed(db: Connection, retired: bool) -> list[Stored]:
    return _found(db, situations.c.retired == retired)


def made_by_form(db: Connection, form_key: str) -> int | None:
    made: int | None = db.scalar(select(situations.c.id).where(situations.c.form_key == form_key))
    return made


def last_changed_by(db: Connection, situation_id: int, change_key: str) -> bool:
    same = select(situations.c.id).filter_by(id=situation_id, change_key=change_key)
    return db.scalar(same) is not None


def add(db: Connection, **values: Any) -> int:
    return add_row(db, situations, {"revision": 1, "retired": False, **values})


def change(db: Connection, stored: Stored, **values: Any) -> bool:
    """False, with nothing changed, if the situation has moved on from this revision."""
    same = situations.c.id == stored.id, situations.c.revision == stored.revision
    row = {"revision": stored.revision + 1, "change_key": None, **values}
    return db.execute(update(situations).where(*same).values(row)).rowcount == 1


def keep_for_undo(db: Connection, stored: Stored) -> None:
    row = {"situation_id": stored.id, "revision": stored.revision, "layout": stored.layout}
    db.execute(insert(earlier_layouts), row)
    _forget(db, stored.id, earlier_layouts.c.revision <= stored.revision - UNDO_DEPTH)


def last_kept(db: Connection, situation_id: int) -> tuple[int, Layout] | None:
    kept = select(*earlier_layouts.c["revision", "layout"]).where(
        earlier_layouts.c.situation_id == situation_id
    )
    row = db.execute(kept.order_by(earlier_layouts.c.revision.desc()).limit(1)).first()
    return (row.revision, row.layout) if row else None


def forget_kept(db: Connection, situation_id: int, revision: int) -> None:
    _forget(db, situation_id, earlier_layouts.c.revision == revision)


def _forget(db: Connection, situation_id: int, which: ColumnElement[bool]) -> None:
    db.execute(delete(earlier_layouts).where(earlier_layouts.c.situation_id == situation_id, which))

"""Exams: each one's draft, and its published editions."""

import zlib
from collections import defaultdict
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    ForeignKey,
    Integer,
    LargeBinary,
    Row,
    String,
    Table,
    Text,
    UniqueConstraint,
    insert,
    select,
    update,
)

from trainer.exams.draft import Draft
from trainer.exams.edition import Edition
from trainer.exams.grading import Corrections
from trainer.store.schema import Moment, metadata

exams = Table(
    "exams",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("author_id", ForeignKey("people.id"), nullable=False),
    Column("revision", Integer, nullable=False),
    Column("withdrawn", Boolean, nullable=False),
    Column("released", Boolean, nullable=False),  # its answers, whatever its terms say
    Column("draft", Text, nullable=False),
    Column("once", String(40), nullable=False, unique=True),  # a double click makes one exam
)

editions = Table(
    "editions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("exam_id", ForeignKey("exams.id"), nullable=False),
    Column("number", Integer),  # none for one that was only previewed
    Column("publisher_id", ForeignKey("people.id"), nullable=False),
    Column("published_at", Moment, nullable=False),
    Column("book_version_id", ForeignKey("rulebook_versions.id"), nullable=False),
    Column("draft", Text, nullable=False),
    Column("content", LargeBinary, nullable=False),
    Column("corrections", Text),  # of its latest regrade, for the attempts that end after it
    UniqueConstraint("exam_id", "number"),
)

_DRAFT = msgspec.json.Decoder(Draft)
_PUBLISHED = select(*(each for each in editions.c if each.name not in ("content", "corrections")))


class Published(Struct, frozen=True):
    """An edition, without its questions."""

    id: int
    exam_id: int
    number: int | None
    publisher_id: int
    published_at: datetime
    book_version_id: int
    draft: Draft


class Exam(Struct, frozen=True):
    id: int
    author_id: int
    revision: int
    withdrawn: bool
    released: bool
    draft: Draft
    editions: list[Published]  # oldest first

    @property
    def latest(self) -> Published | None:
        return self.editions[-1] if self.editions else None

    @property
    def live(self) -> Published | None:
        return None if self.withdrawn else self.latest


def _json(draft: Draft) -> str:
    return msgspec.json.encode(draft).decode()


def _published(row: Row[*tuple[Any, ...]]) -> Published:
    return Published(**{**row._mapping, "draft": _DRAFT.decode(row.draft)})


def every(db: Connection, only: int | None = None) -> list[Exam]:
    """Newest first."""
    drafts = select(exams).order_by(exams.c.id.desc())
    numbered = _PUBLISHED.where(editions.c.number.is_not(None)).order_by(editions.c.number)
    if only:
        drafts, numbered = (
            drafts.where(exams.c.id == only),
            numbered.where(editions.c.exam_id == only),
        )
    published = defaultdict(list)
    for row in db.execute(numbered):
        published[row.exam_id].append(_published(row))
    return [
        Exam(*r[:5], _DRAFT.decode(r.draft), published[r.id])  # type: ignore[call-arg]
        for r in db.execute(drafts)
    ]


def add(db: Connection, author_id: int, draft: Draft, once: str) -> int:
    known: int | None = db.scalar(select(exams.c.id).where(exams.c.once == once))
    row = {"author_id": author_id, "revision": 1, "once": once}
    added = (
        insert(exams)
        .values(draft=_json(draft), withdrawn=False, released=False, **row)
        .returning(exams.c.id)
    )
    return known or int(db.execute(added).scalar_one())


def save_if_unchanged(db: Connection, exam_id: int, revision: int, draft: Draft) -> bool:
    same = update(exams).where(exams.c.id == exam_id, exams.c.revision == revision)
    return db.execute(same.values(revision=revision + 1, draft=_json(draft))).rowcount == 1


def set_flags(db: Connection, exam_id: int, **flags: bool) -> None:
    db.execute(update(exams).where(exams.c.id == exam_id).values(flags))


def add_edition(
    db: Connection, exam_id: int, number: int | None, by: int, now: datetime, edition: Edition
) -> Published:
    row = {
        "exam_id": exam_id,
        "number": number,
        "publisher_id": by,
        "published_at": now,
        "book_version_id": edition.book_version_id,
        "draft": _json(edition.draft),
        "content": zlib.compress(msgspec.json.encode(edition)),
    }
    return published(db, db.execute(insert(editions).returning(editions.c.id), row).scalar_one())


def published(db: Connection, edition_id: int) -> Published:
    return _published(db.execute(_PUBLISHED.where(editions.c.id == edition_id)).one())


def edition(db: Connection, edition_id: int) -> Edition:
    content = db.execute(select(editions.c.content).where(editions.c.id == edition_id))
    return msgspec.json.decode(zlib.decompress(content.scalar_one()), type=Edition)


def corrections_of(db: Connection, edition_id: int) -> Corrections:
    stored = db.scalar(select(editions.c.corrections).where(editions.c.id == edition_id))
    return msgspec.json.decode(stored or "{}", type=Corrections)


def set_corrections(db: Connection, edition_id: int, corrections: Corrections) -> None:
    stored = msgspec.json.encode(corrections).decode()
    db.execute(update(editions).where(editions.c.id == edition_id).values(corrections=stored))

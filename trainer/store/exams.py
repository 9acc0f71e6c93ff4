"""Exams: each one's draft, and its published editions."""

from collections import defaultdict
from datetime import datetime

from msgspec import Struct
from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    ForeignKey,
    Integer,
    String,
    Table,
    UniqueConstraint,
    select,
    update,
)

from trainer.exams.draft import Draft
from trainer.exams.edition import Edition
from trainer.exams.grading import Corrections
from trainer.store.encoded import Compressed, Encoded
from trainer.store.schema import Moment, add_row, metadata

exams = Table(
    "exams",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("author_id", ForeignKey("people.id"), nullable=False),
    Column("revision", Integer, nullable=False),
    Column("withdrawn", Boolean, nullable=False),
    Column("released", Boolean, nullable=False),  # its answers, whatever its terms say
    Column("draft", Encoded(Draft), nullable=False),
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
    Column("draft", Encoded(Draft), nullable=False),
    Column("content", Compressed(Edition), nullable=False),
    # Of its latest regrade, for the attempts that end after it.
    Column("corrections", Encoded(Corrections)),
    UniqueConstraint("exam_id", "number"),
)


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


_PUBLISHED = select(*editions.c[Published.__struct_fields__])


def every(db: Connection, only: int | None = None) -> list[Exam]:
    """Newest first."""
    drafts = select(*exams.c[Exam.__struct_fields__[:-1]]).order_by(exams.c.id.desc())
    numbered = _PUBLISHED.where(editions.c.number.is_not(None)).order_by(editions.c.number)
    if only:
        drafts, numbered = drafts.filter_by(id=only), numbered.filter_by(exam_id=only)
    published = defaultdict(list)
    for row in db.execute(numbered):
        published[row.exam_id].append(Published(*row))
    return [Exam(**row._asdict(), editions=published[row.id]) for row in db.execute(drafts)]


def add(db: Connection, author_id: int, draft: Draft, once: str) -> int:
    known: int | None = db.scalar(select(exams.c.id).where(exams.c.once == once))
    new = {"revision": 1, "withdrawn": False, "released": False}
    return known or add_row(
        db, exams, {"author_id": author_id, "draft": draft, "once": once, **new}
    )


def save_if_unchanged(db: Connection, exam_id: int, revision: int, draft: Draft) -> bool:
    same = update(exams).where(exams.c.id == exam_id, exams.c.revision == revision)
    return db.execute(same.values(revision=revision + 1, draft=draft)).rowcount == 1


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
        "draft": edition.draft,
        "content": edition,
    }
    return published(db, add_row(db, editions, row))


def published(db: Connection, edition_id: int) -> Published:
    return Published(*db.execute(_PUBLISHED.where(editions.c.id == edition_id)).one())


def edition(db: Connection, edition_id: int) -> Edition:
    found: Edition = db.execute(select(editions.c.content).filter_by(id=edition_id)).scalar_one()
    return found


def corrections_of(db: Connection, edition_id: int) -> Corrections:
    return db.scalar(select(editions.c.corrections).filter_by(id=edition_id)) or Corrections()


def set_corrections(db: Connection, edition_id: int, corrections: Corrections) -> None:
    db.execute(update(editions).filter_by(id=edition_id).values(corrections=corrections))

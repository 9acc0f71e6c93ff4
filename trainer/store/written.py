"""The bank of written questions. Revisions are only added to."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from hashlib import sha256
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Integer,
    Select,
    String,
    Table,
    Text,
    delete,
    func,
    insert,
    select,
    update,
)

from trainer.questions.folding import plain
from trainer.questions.written import Written
from trainer.store.schema import Moment, metadata

T = TypeVar("T")
_MOST_WORDS = 12
_AT_A_TIME = 500
_DECODER = msgspec.json.Decoder(Written)

questions = Table(
    "written_questions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("version", Integer, nullable=False),  # counts changes of tags too
    Column("author_id", ForeignKey("people.id"), nullable=False),
    Column("retired", Boolean, nullable=False),
    Column("stem", String(64), nullable=False, index=True),
    Column("words", Text, nullable=False),
)

revisions = Table(
    "written_revisions",
    metadata,
    Column("question_id", ForeignKey("written_questions.id"), primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("editor_id", ForeignKey("people.id"), nullable=False),
    Column("made_at", Moment, nullable=False),
    Column("digest", String(64), nullable=False, index=True),
    Column("question", Text, nullable=False),
)

tagging = Table(
    "written_tags",
    metadata,
    Column("question_id", ForeignKey("written_questions.id"), primary_key=True),
    Column("tag", String(40), primary_key=True, index=True),
)


class Stored(Struct, frozen=True):
    id: int
    revision: int
    version: int
    author_id: int
    retired: bool
    tags: tuple[str, ...]
    question: Written


class Revision(Struct, frozen=True):
    number: int
    editor_id: int
    made_at: datetime
    question: Written


_IS_LATEST = (revisions.c.question_id == questions.c.id) & (
    revisions.c.revision == questions.c.revision
)
_LATEST = select(
    *questions.c["id", "revision", "version", "author_id", "retired"], revisions.c.question
).join_from(questions, revisions, _IS_LATEST)


def digest(question: Written) -> str:
    """The same for two questions that a trainee could not tell apart."""
    # Spelled out: a struct's own JSON varies with how its defaults and decimals were made.
    options = [
        (o.text, o.match, o.feedback, [f"{n:.5f}" for n in (o.worth, o.amount, o.margin)])
        for o in question.options
    ]
    own = question.kind, question.text, question.feedback, question.clause, question.keep_order
    return sha256(msgspec.json.encode([own, options])).hexdigest()


def stem(question: Written) -> str:
    return sha256(plain(question.text[question.languages[0]]).encode()).hexdigest()


def _findable(question: Written) -> dict[str, str]:
    parts = dict.fromkeys(part for text in question.texts for part in (text.en, text.es))
    return {"stem": stem(question), "words": plain(" ".join([question.name, *parts]))}


def _batches(values: Iterable[T]) -> Iterator[list[T]]:
    listed = list(values)
    return (listed[at : at + _AT_A_TIME] for at in range(0, len(listed), _AT_A_TIME))


def tags_of(db: Connection, ids: Iterable[int]) -> dict[int, tuple[str, ...]]:
    found: dict[int, tuple[str, ...]] = dict.fromkeys(ids, ())
    for batch in _batches(found):
        for row in db.execute(select(tagging).where(tagging.c.question_id.in_(batch))):
            found[row.question_id] += (row.tag,)
    return {question_id: tuple(sorted(held)) for question_id, held in found.items()}


def _loaded(db: Connection, query: Select[*tuple[Any, ...]]) -> list[Stored]:
    rows = db.execute(query).all()
    held = tags_of(db, (row.id for row in rows))
    return [
        Stored(id_, revision, version, author_id, retired, held[id_], _DECODER.decode(question))
        for id_, revision, version, author_id, retired, question in rows
    ]


def by_ids(db: Connection, ids: Iterable[int]) -> dict[int, Stored]:
    queries = (_LATEST.where(questions.c.id.in_(batch)) for batch in _batches(ids))
    return {each.id: each for query in queries for each in _loaded(db, query)}


def _fitting(words: str, tag: str | None, retired: bool) -> Iterator[ColumnElement[bool]]:
    yield questions.c.retired == retired
    if tag:
        holders = select(tagging.c.question_id).where(tagging.c.tag == tag.lower())
        yield questions.c.id.in_(holders)
    for word in plain(words.replace("\0", " ")).split()[:_MOST_WORDS]:
        yield questions.c.words.contains(word[:100], autoescape=True)


def tagged(db: Connection, tag: str) -> list[Stored]:
    """Those in use, oldest first."""
    return search(db, "", tag, None)[::-1] if tag else []


def tags(db: Connection) -> dict[str, int]:
    """How many questions in use have each tag, in alphabetical order."""
    counted = select(tagging.c.tag, func.count()).join(questions).where(~questions.c.retired)
    rows = db.execute(counted.group_by(tagging.c.tag))
    return dict(sorted(((tag, n) for tag, n in rows), key=lambda pair: plain(pair[0])))


def search(
    db: Connection,
    words: str,
    tag: str | None,
    limit: int | None,
    offset: int = 0,
    *,
    retired: bool = False,
) -> list[Stored]:
    """Those that hold every word, whatever its case and accents; newest first."""
    page = _ids(words, tag, retired).order_by(questions.c.id.desc()).limit(limit).offset(offset)
    return _loaded(db, _LATEST.where(questions.c.id.in_(page)).order_by(questions.c.id.desc()))


def _ids(words: str, tag: str | None, retired: bool) -> Select[int]:
    return select(questions.c.id).where(*_fitting(words, tag, retired)).correlate(None)


def ids_found(db: Connection, words: str, tag: str | None, *, retired: bool = False) -> list[int]:
    return list(db.scalars(_ids(words, tag, retired).order_by(questions.c.id)))


def revisions_of(db: Connection, question_id: int) -> list[Revision]:
    own = select(revisions).where(revisions.c.question_id == question_id)
    return [
        Revision(row.revision, row.editor_id, row.made_at, _DECODER.decode(row.question))
        for row in db.execute(own.order_by(revisions.c.revision.desc()))
    ]


def holding(db: Connection, digests: Iterable[str], *, ever: bool) -> dict[str, int]:
    """By digest, the question that reads so now or, with `ever`, once did."""
    query = select(revisions.c.digest, revisions.c.question_id).order_by(revisions.c.question_id)
    query = query if ever else query.join(questions, _IS_LATEST)
    queries = (query.where(revisions.c.digest.in_(batch)) for batch in _batches(digests))
    return {found: question_id for each in queries for found, question_id in db.execute(each)}


def worded_alike(db: Connection, stems: Iterable[str]) -> dict[str, int]:
    query = select(questions.c.stem, questions.c.id).where(~questions.c.retired)
    query = query.order_by(questions.c.id)
    queries = (query.where(questions.c.stem.in_(batch)) for batch in _batches(stems))
    return {found: question_id for each in queries for found, question_id in db.execute(each)}


def _content(question: Written) -> dict[str, str]:
    return {"digest": digest(question), "question": msgspec.json.encode(question).decode()}


class Prepared(Struct, frozen=True):
    """A question's columns, worked out before the transaction, which holds up every answer."""

    findable: dict[str, str]
    content: dict[str, str]

    @property
    def digest(self) -> str:
        return self.content["digest"]


def prepared(question: Written) -> Prepared:
    return Prepared(_findable(question), _content(question))


def add(db: Connection, new: Sequence[Prepared], author_id: int, now: datetime) -> list[int]:
    if not new:
        return []
    first = {"revision": 1, "version": 1, "author_id": author_id, "retired": False}
    # Returning the ids in order would take a statement for each row. No other writer is at work.
    db.execute(insert(questions), [{**first, **each.findable} for each in new])
    ids = sorted(db.scalars(select(questions.c.id).order_by(questions.c.id.desc()).limit(len(new))))
    made = {"revision": 1, "editor_id": author_id, "made_at": now}
    pairs = zip(ids, new, strict=True)
    db.execute(insert(revisions), [{"question_id": n, **made, **q.content} for n, q in pairs])
    return ids


def revise(db: Connection, was: Stored, question: Written, editor_id: int, now: datetime) -> bool:
    """False if somebody changed it since `was` was read."""
    same = update(questions).where(questions.c.id == was.id, questions.c.version == was.version)
    after = {"revision": was.revision + 1, "version": was.version + 1, **_findable(question)}
    if db.execute(same.values(after)).rowcount != 1:
        return False
    made = {"revision": was.revision + 1, "editor_id": editor_id, "made_at": now}
    db.execute(insert(revisions), {"question_id": was.id, **made, **_content(question)})
    return True


def set_tags(db: Connection, held: dict[int, tuple[str, ...]]) -> None:
    for batch in _batches(held):
        db.execute(delete(tagging).where(tagging.c.question_id.in_(batch)))
        these = update(questions).where(questions.c.id.in_(batch))
        db.execute(these.values(version=questions.c.version + 1))
    if rows := [{"question_id": n, "tag": tag} for n, own in held.items() for tag in own]:
        db.execute(insert(tagging), rows)


def set_retired(db: Connection, ids: Iterable[int], retired: bool) -> list[int]:
    """Those that changed."""
    others = update(questions).where(questions.c.retired != retired).values(retired=retired)
    changes = (others.where(questions.c.id.in_(batch)) for batch in _batches(ids))
    return sorted(n for change in changes for n in db.scalars(change.returning(questions.c.id)))

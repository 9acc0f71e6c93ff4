"""Sittings, and the questions issued in them."""

import zlib
from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from typing import TypeVar

import msgspec
from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, bindparam, func, insert, select, update

from trainer.game.rulebook import Text
from trainer.questions.question import Question
from trainer.store.encoded import compressed
from trainer.store.schema import add_row, items, rulebook_versions, sittings

_Count = TypeVar("_Count", int, ColumnElement[int])
_QUESTION = msgspec.json.Decoder(Question[Text])
_SITTING = select(sittings).where(sittings.c.id == bindparam("id"))
_CHANGE = update(sittings).where(sittings.c.id == bindparam("sitting"))
_ISSUE = insert(items)
TABLE = "table"  # the activity at the practice table; a drill's is its skill


class Mode(StrEnum):
    DRILL = "drill"
    TODAY = "today"
    MISTAKES = "mistakes"
    SPRINT = "sprint"
    GUIDED = "guided"
    PRACTICE = "practice"
    AUDITION = "audition"
    CHANGES = "changes"
    SPOT = "spot"
    EXAM = "exam"
    PREVIEW = "preview"  # of an exam, by its author


UNCOUNTED = (Mode.MISTAKES, Mode.GUIDED)
EXAMINED = (Mode.EXAM, Mode.PREVIEW)  # reached only by way of their attempt
NOT_PRACTICE = (*UNCOUNTED, *EXAMINED)
TIMED = (Mode.SPRINT, Mode.AUDITION)
_OWN_WORK = sittings.c.mode.not_in(EXAMINED)
_UNFINISHED = (sittings.c.answered < sittings.c.length, _OWN_WORK)


class Sitting(Struct, frozen=True):
    id: int
    person_id: int
    rulebook_version_id: int
    mode: str
    activity: str
    episodes: int
    length: int  # at the practice table, always one more than is answered until the shoe ends
    answered: int
    answered_right: int
    started_at: datetime
    touched_at: datetime
    options: str | None

    @property
    def finished(self) -> bool:
        return self.answered == self.length

    @property
    def sprint_points(self) -> int:
        return _sprint_points(self.answered_right, self.answered)


def packed(question: Question[Text]) -> bytes:
    return compressed(question)


def unpacked(stored: bytes) -> Question[Text]:
    return _QUESTION.decode(zlib.decompress(stored))


def by_id(db: Connection, sitting_id: int) -> Sitting | None:
    row = db.execute(_SITTING, {"id": sitting_id}).first()
    return Sitting(*row) if row else None


def unfinished(db: Connection, person_id: int, version_id: int) -> dict[str, Sitting]:
    theirs = select(sittings).where(
        sittings.c.person_id == person_id,
        sittings.c.rulebook_version_id == version_id,
        *_UNFINISHED,
    )
    return {row.activity: Sitting(*row) for row in db.execute(theirs.order_by(sittings.c.id))}


def open_tables(db: Connection, person_id: int, house: str) -> list[Sitting]:
    """Under any version of the house's rules."""
    theirs = select(sittings).join(rulebook_versions).where(sittings.c.person_id == person_id)
    theirs = theirs.where(sittings.c.activity == TABLE, rulebook_versions.c.house == house)
    return [Sitting(*row) for row in db.execute(theirs.where(*_UNFINISHED).order_by(sittings.c.id))]


def latest(db: Connection, person_id: int, house: str | None, count: int) -> list[Sitting]:
    begun = select(sittings).where(sittings.c.person_id == person_id, sittings.c.answered > 0)
    begun = begun.where(_OWN_WORK)
    if house:
        begun = begun.join(rulebook_versions).where(rulebook_versions.c.house == house)
    rows = db.execute(
        begun.order_by(sittings.c.touched_at.desc(), sittings.c.id.desc()).limit(count)
    )
    return [Sitting(*row) for row in rows]


def _sprint_points(right: _Count, answered: _Count) -> _Count:
    """Right answers less wrong ones: of one sitting, or as a column."""
    return right - (answered - right)


def best_sprint(
    db: Connection, person_id: int, house: str, before: int | None = None
) -> int | None:
    best = select(func.max(_sprint_points(sittings.c.answered_right, sittings.c.answered)))
    best = best.select_from(sittings.join(rulebook_versions)).where(
        sittings.c.person_id == person_id,
        sittings.c.activity == Mode.SPRINT,
        sittings.c.answered > 0,
        rulebook_versions.c.house == house,
    )
    score: int | None = db.scalar(best.where(sittings.c.id < before) if before else best)
    return score


def begin(
    db: Connection,
    person_id: int,
    version_id: int,
    mode: Mode,
    activity: str,
    episodes: Sequence[Sequence[bytes]],
    now: datetime,
    options: str | None = None,
) -> int:
    """`episodes` holds packed questions. The practice table issues its own as it goes."""
    issued = [(n, question) for n, run in enumerate(episodes, start=1) for question in run]
    row = {
        "person_id": person_id,
        "rulebook_version_id": version_id,
        "mode": mode,
        "activity": activity,
        "episodes": len(episodes),
        "length": len(issued) or 1,
        "answered": 0,
        "answered_right": 0,
        "started_at": now,
        "touched_at": now,
        "options": options,
    }
    sitting_id = add_row(db, sittings, row)
    if issued:
        issue(db, sitting_id, 1, issued)
    return sitting_id


def issue(db: Connection, sitting_id: int, first: int, issued: list[tuple[int, bytes]]) -> None:
    rows = [
        {"sitting_id": sitting_id, "number": number, "episode": episode, "question": question}
        for number, (episode, question) in enumerate(issued, start=first)
    ]
    db.execute(_ISSUE, rows)


def change(db: Connection, sitting: Sitting, **values: object) -> Sitting:
    db.execute(_CHANGE, {"sitting": sitting.id, **values})
    return msgspec.structs.replace(sitting, **values)

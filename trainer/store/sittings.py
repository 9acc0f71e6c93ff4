"""Sittings, the questions issued in them, and the answers given."""

from collections.abc import Sequence
from datetime import datetime

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, and_, bindparam, insert, select, update

from trainer.game.rulebook import Text
from trainer.questions.question import Action, Question
from trainer.store.schema import answers, items, marks, sittings

_QUESTION = msgspec.json.Decoder(Question[Text])
_ACTION = msgspec.json.Decoder(Action)


class Sitting(Struct, frozen=True):
    id: int
    person_id: int
    rulebook_version_id: int
    mode: str
    activity: str
    episodes: int
    length: int
    answered: int
    answered_right: int
    started_at: datetime
    touched_at: datetime

    @property
    def finished(self) -> bool:
        return self.answered == self.length


class Answer(Struct, frozen=True):
    given: Action
    language: str
    correct: bool
    assumed: bool
    duration_ms: int
    answered_at: datetime


class Item(Struct, frozen=True):
    number: int
    episode: int
    question: Question[Text]
    answer: Answer | None = None


_SITTING = select(sittings).where(sittings.c.id == bindparam("id"))
_ITEM_OF_ANSWER = and_(
    items.c.sitting_id == answers.c.sitting_id, items.c.number == answers.c.number
)
_ITEMS = (
    select(
        *items.c["number", "episode", "question"],
        *answers.c["given", "language"],
        *marks.c["correct", "assumed", "duration_ms", "answered_at"],
    )
    .select_from(items.outerjoin(answers, _ITEM_OF_ANSWER).outerjoin(marks))
    .where(items.c.sitting_id == bindparam("id"))
    .where(items.c.number.between(bindparam("first"), bindparam("last")))
    .order_by(items.c.number)
)
_ADD_ANSWER = insert(answers).returning(answers.c.id)
_ADD_MARK = insert(marks)
_MOVE_ON = update(sittings).where(sittings.c.id == bindparam("sitting"))


def by_id(db: Connection, sitting_id: int) -> Sitting | None:
    row = db.execute(_SITTING, {"id": sitting_id}).first()
    return Sitting(*row) if row else None


def unfinished(db: Connection, person_id: int, version_id: int) -> dict[str, Sitting]:
    theirs = select(sittings).where(
        sittings.c.person_id == person_id,
        sittings.c.rulebook_version_id == version_id,
        sittings.c.answered < sittings.c.length,
    )
    return {row.activity: Sitting(*row) for row in db.execute(theirs)}


def latest(db: Connection, person_id: int, count: int) -> list[Sitting]:
    begun = select(sittings).where(sittings.c.person_id == person_id, sittings.c.answered > 0)
    rows = db.execute(begun.order_by(sittings.c.touched_at.desc()).limit(count))
    return [Sitting(*row) for row in rows]


def begin(
    db: Connection,
    person_id: int,
    version_id: int,
    mode: str,
    activity: str,
    episodes: Sequence[Sequence[Question[Text]]],
    now: datetime,
) -> int:
    issued = [(n, question) for n, run in enumerate(episodes, start=1) for question in run]
    row = {
        "person_id": person_id,
        "rulebook_version_id": version_id,
        "mode": mode,
        "activity": activity,
        "episodes": len(episodes),
        "length": len(issued),
        "answered": 0,
        "answered_right": 0,
        "started_at": now,
        "touched_at": now,
    }
    sitting_id: int = db.execute(insert(sittings).returning(sittings.c.id), row).scalar_one()
    rows = [
        {
            "sitting_id": sitting_id,
            "number": number,
            "episode": episode,
            "question": _json(question),
        }
        for number, (episode, question) in enumerate(issued, start=1)
    ]
    db.execute(insert(items), rows)
    return sitting_id


def items_of(db: Connection, sitting_id: int, first: int, last: int) -> list[Item]:
    rows = db.execute(_ITEMS, {"id": sitting_id, "first": first, "last": last})
    return [
        Item(
            number,
            episode,
            _QUESTION.decode(question),
            Answer(_ACTION.decode(given), *marked) if given else None,
        )
        for number, episode, question, given, *marked in rows
    ]


def record(db: Connection, sitting: Sitting, house: str, item: Item, answer: Answer) -> Sitting:
    """Add the answer and its mark. The table's constraint refuses a second answer to an item."""
    given = {"given": _json(answer.given), "language": answer.language}
    added = db.execute(_ADD_ANSWER, {"sitting_id": sitting.id, "number": item.number, **given})
    mark = {
        "answer_id": added.scalar_one(),
        "person_id": sitting.person_id,
        "house": house,
        "mode": sitting.mode,
        "skill": item.question.skill,
        "clause": item.question.clause,
        "case_name": item.question.case,
        "correct": answer.correct,
        "assumed": answer.assumed,
        "duration_ms": answer.duration_ms,
        "answered_at": answer.answered_at,
    }
    db.execute(_ADD_MARK, mark)
    progress = {
        "answered": item.number,
        "answered_right": sitting.answered_right + answer.correct,
        "touched_at": answer.answered_at,
    }
    db.execute(_MOVE_ON, {"sitting": sitting.id, **progress})
    return msgspec.structs.replace(sitting, **progress)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()

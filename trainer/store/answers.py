"""The answers given, and their marks."""

from collections.abc import Collection
from datetime import datetime
from decimal import Decimal
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import (
    Connection,
    Executable,
    Row,
    Select,
    bindparam,
    delete,
    exists,
    insert,
    select,
)

from trainer.game.money import ZERO
from trainer.game.rulebook import Text
from trainer.questions.question import Action, Question
from trainer.store import sittings
from trainer.store.schema import answers, held_marks, items, marks
from trainer.store.schema import sittings as sittings_table
from trainer.store.sittings import NOT_PRACTICE, Mode, Sitting

_ACTION = msgspec.json.Decoder(Action)


class Answer(Struct, frozen=True):
    given: Action
    language: str
    correct: bool
    assumed: bool
    duration_ms: int
    answered_at: datetime
    cost: Decimal = ZERO  # to the house


class Item(Struct, frozen=True):
    number: int
    episode: int
    question: Question[Text]
    answer: Answer | None = None  # until it has a mark


class Mark(Struct, frozen=True):
    number: int
    episode: int
    skill: str
    correct: bool
    assumed: bool
    duration_ms: int
    cost_cents: int


# A regrade adds a mark to an exam's answer. The latest counts, and the first is as it was issued.
_OTHER = marks.alias("other_marks")
_OTHERS = exists().where(_OTHER.c.answer_id == marks.c.answer_id)
_NEVER_REGRADED = marks.c.mode != Mode.EXAM
FIRST_MARK = _NEVER_REGRADED | ~_OTHERS.where(_OTHER.c.id < marks.c.id)
LATEST_MARK = _NEVER_REGRADED | ~_OTHERS.where(_OTHER.c.id > marks.c.id)

ITEMS = select(
    *items.c["number", "episode", "question"],
    *answers.c["given", "language"],
    *marks.c["correct", "assumed", "duration_ms", "answered_at", "cost_cents"],
)
_MARKED = items.join(answers).join(marks)
_OF_THE_SITTING = items.c.sitting_id == bindparam("id")
_AS_ISSUED = (
    ITEMS.select_from(items.outerjoin(answers))
    .outerjoin(marks, (marks.c.answer_id == answers.c.id) & FIRST_MARK)
    .where(_OF_THE_SITTING)
    .order_by(items.c.number)
)
_BETWEEN = _AS_ISSUED.where(items.c.number.between(bindparam("first"), bindparam("last")))
_ADD_ANSWER = insert(answers).returning(answers.c.id)
_ADD_MARK, _HOLD_MARK = insert(marks), insert(held_marks)


def item_of(row: Row[*tuple[Any, ...]]) -> Item:
    """The row has the columns of `ITEMS`."""
    answer = None
    if row.correct is not None:
        cost = Decimal(row.cost_cents) / 100
        verdict = row.correct, row.assumed, row.duration_ms, row.answered_at
        answer = Answer(_ACTION.decode(row.given), row.language, *verdict, cost)
    return Item(row.number, row.episode, sittings.unpacked(row.question), answer)


def _items(db: Connection, query: Executable, **values: int) -> list[Item]:
    return list(map(item_of, db.execute(query, values)))


def items_of(db: Connection, sitting_id: int, first: int, last: int) -> list[Item]:
    """Each with its first mark, which is the one that its question explains."""
    return _items(db, _BETWEEN, id=sitting_id, first=first, last=last)


def every_item(db: Connection, sitting_id: int) -> list[Item]:
    """Each with its first mark."""
    return _items(db, _AS_ISSUED, id=sitting_id)


def mistakes_in(db: Connection, sitting_id: int) -> list[Item]:
    wrong = ITEMS.select_from(_MARKED).where(_OF_THE_SITTING, LATEST_MARK, ~marks.c.correct)
    return _items(db, wrong.order_by(items.c.number), id=sitting_id)


def marks_of(db: Connection, sitting_id: int) -> list[Mark]:
    columns = marks.c["skill", "correct", "assumed", "duration_ms", "cost_cents"]
    query = select(*items.c["number", "episode"], *columns).select_from(_MARKED)
    query = query.where(_OF_THE_SITTING, LATEST_MARK).order_by(items.c.number)
    return [Mark(*row) for row in db.execute(query, {"id": sitting_id})]


def replay_case(mark_id: int) -> str:
    """The case under which a replayed mistake is marked."""
    return f"#{mark_id}"


def open_mistakes(db: Connection, person_id: int, version_id: int, most: int) -> list[int]:
    """The marks of the latest mistakes that have not since been replayed rightly."""
    theirs = marks.c.person_id == person_id
    replayed = select(marks.c.case_name).where(
        theirs, marks.c.mode == Mode.MISTAKES, marks.c.correct
    )
    put_right = set(db.scalars(replayed))
    wrong = select(marks.c.id).select_from(
        marks.join(answers).join(sittings_table, sittings_table.c.id == answers.c.sitting_id)
    )
    wrong = wrong.where(
        theirs,
        ~marks.c.correct,
        marks.c.mode.not_in((*NOT_PRACTICE, Mode.SPOT)),  # a round seen once has no surprise left
        sittings_table.c.rulebook_version_id == version_id,
    )
    latest = db.scalars(wrong.order_by(marks.c.id.desc()).limit(most + len(put_right)))
    return [mark_id for mark_id in latest if replay_case(mark_id) not in put_right][:most]


def questions_of(db: Connection, mark_ids: Collection[int]) -> dict[int, Question[Text]]:
    asked = select(marks.c.id, items.c.question).select_from(_MARKED)
    rows = db.execute(asked.where(marks.c.id.in_(mark_ids)))
    return {mark_id: sittings.unpacked(question) for mark_id, question in rows}


def add_answer(db: Connection, sitting: Sitting, number: int, answer: Answer) -> int:
    """The table's constraint refuses a second answer to an item."""
    given = {"given": msgspec.json.encode(answer.given).decode(), "language": answer.language}
    added = db.execute(_ADD_ANSWER, {"sitting_id": sitting.id, "number": number, **given})
    return int(added.scalar_one())


def add_mark(db: Connection, sitting: Sitting, house: str, answer_id: int, item: Item) -> None:
    question, answer = item.question, item.answer
    assert answer
    mark = {
        "answer_id": answer_id,
        "person_id": sitting.person_id,
        "house": house,
        "mode": sitting.mode,
        "skill": question.skill,
        "clause": question.clause,
        "case_name": question.case,
        "correct": answer.correct,
        "assumed": answer.assumed,
        "duration_ms": answer.duration_ms,
        "answered_at": answer.answered_at,
        "cost_cents": int(answer.cost * 100),
    }
    db.execute(_HOLD_MARK if sitting.mode == Mode.AUDITION else _ADD_MARK, mark)


def mark_again(db: Connection, sitting_id: int, mark: Mark) -> None:
    """The earlier marks of this exam's answer stay, and no longer count."""
    first = select(*(column for column in marks.c if column.name != "id")).join(answers)
    first = first.where(answers.c.sitting_id == sitting_id, answers.c.number == mark.number)
    verdict = {"correct": mark.correct, "assumed": mark.assumed, "cost_cents": mark.cost_cents}
    db.execute(_ADD_MARK, {**db.execute(first.where(FIRST_MARK)).mappings().one(), **verdict})


def _answers_in(sitting: Sitting) -> Select[int]:
    return select(answers.c.id).where(answers.c.sitting_id == sitting.id)


def take_back_mark(db: Connection, sitting: Sitting, number: int) -> None:
    kept_in = held_marks if sitting.mode == Mode.AUDITION else marks
    answer = _answers_in(sitting).where(answers.c.number == number)
    db.execute(delete(kept_in).where(kept_in.c.answer_id.in_(answer)))


def release_held_marks(db: Connection, sitting: Sitting) -> None:
    theirs = held_marks.c.answer_id.in_(_answers_in(sitting))
    names = [column.name for column in held_marks.c if column.name != "id"]
    held = select(*held_marks.c[tuple(names)]).where(theirs).order_by(held_marks.c.id)
    db.execute(insert(marks).from_select(names, held))
    db.execute(delete(held_marks).where(theirs))

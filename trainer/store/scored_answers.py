"""A trainee's latest scored answers with their questions, for a diagnosis to go through."""

import zlib
from collections.abc import Collection
from datetime import datetime
from functools import cached_property

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, select

from trainer.game.rulebook import Text
from trainer.questions.question import Action, Facts, Question
from trainer.store.answers import LATEST_MARK
from trainer.store.attempts import attempts
from trainer.store.schema import answers, items, marks, sittings
from trainer.store.sittings import TABLE, Mode, unpacked


class _Gist(Struct):
    """The parts of a stored question that tell whether the rest is worth decoding."""

    accepted: tuple[Action, ...]
    facts: Facts | None = None


class Scored(Struct, dict=True, eq=False):
    """Most are never opened, so the question stays packed until it is wanted."""

    sitting_id: int
    number: int
    house: str
    mode: str
    skill: str
    clause: str
    correct: bool
    answered_at: datetime
    version_id: int
    activity: str
    stored_answer: str
    stored_question: bytes

    @cached_property
    def question(self) -> Question[Text]:
        return unpacked(self.stored_question)

    @cached_property
    def gist(self) -> _Gist:
        return msgspec.json.decode(zlib.decompress(self.stored_question), type=_Gist)

    @cached_property
    def given(self) -> Action:
        return msgspec.json.decode(self.stored_answer, type=Action)

    @property
    def at_the_table(self) -> bool:
        return self.activity == TABLE

    @property
    def in_an_exam(self) -> bool:
        return self.mode == Mode.EXAM


def latest(
    db: Connection, person_id: int, since: datetime, most: int, leaving_out: Collection[Mode]
) -> list[Scored]:
    """Newest first. An exam that is still being sat cannot be replayed, and is left out."""
    being_sat = select(attempts.c.id).where(
        attempts.c.person_id == person_id,
        attempts.c.ended_at.is_(None),
        (attempts.c.questions_id == sittings.c.id) | (attempts.c.rounds_id == sittings.c.id),
    )
    query = (
        select(
            *answers.c["sitting_id", "number"],
            *marks.c["house", "mode", "skill", "clause", "correct", "answered_at"],
            *sittings.c["rulebook_version_id", "activity"],
            answers.c.given,
            items.c.question,
        )
        .select_from(marks.join(answers).join(items).join(sittings))
        .where(marks.c.person_id == person_id, marks.c.answered_at >= since, ~marks.c.assumed)
        .where(marks.c.mode.not_in(leaving_out), (marks.c.mode != Mode.EXAM) | ~being_sat.exists())
        .where(LATEST_MARK)
        .order_by(marks.c.answered_at.desc(), marks.c.id.desc())
    )
    return [Scored(*row) for row in db.execute(query.limit(most))]  # type: ignore[call-arg]

"""Which marks stand behind a figure. A figure and its list of answers read the same selection."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import ColumnElement, Index, and_, literal_column, select

from trainer.store.answers import LATEST_MARK
from trainer.store.attempts import attempts
from trainer.store.schema import answers, marks
from trainer.store.sittings import NOT_PRACTICE, TIMED, Mode

Only = Literal["wrong", "cost-house", "cost-players", "timed", "assumed"]
_Condition = ColumnElement[bool]


def _spelled(mode: Mode) -> ColumnElement[Any]:
    """A partial index serves only a query that repeats its condition, with no parameter in it."""
    return literal_column(f"'{mode}'")


_PRACTICE = marks.c.mode.not_in([_spelled(mode) for mode in NOT_PRACTICE])
_EXAM = marks.c.mode == _spelled(Mode.EXAM)
_SCORED, _WRONG = ~marks.c.assumed, ~marks.c.correct
_ONLY: dict[Only | None, tuple[_Condition, ...]] = {
    None: (_SCORED,),
    "wrong": (_SCORED, _WRONG),
    "cost-house": (_SCORED, _WRONG, marks.c.cost_cents > 0),
    "cost-players": (_SCORED, _WRONG, marks.c.cost_cents < 0),
    "timed": (_SCORED, marks.c.mode.in_(TIMED)),
    "assumed": (marks.c.assumed.expression,),
}
# Nobody may see these until the attempt ends.
_IN_A_RUNNING_ATTEMPT = select(answers.c.id).where(
    attempts.c.ended_at.is_(None),
    answers.c.sitting_id.in_([attempts.c.questions_id, attempts.c.rounds_id]),
)


def _index(name: str, columns: str, *conditions: _Condition) -> None:
    """Each holds every column that its reports read, so that they never visit the table."""
    where, held = and_(_SCORED, *conditions), (*columns.split(), "house", "mode")
    Index(name, *marks.c[held], sqlite_where=where, postgresql_where=where)


_index("ix_marks_by_day", "person_id assumed answered_at id correct duration_ms skill", _PRACTICE)
_index("ix_marks_by_skill", "skill person_id assumed answered_at correct duration_ms", _PRACTICE)
_index("ix_marks_wrong", "person_id assumed correct clause cost_cents skill answered_at", _WRONG)
_index(
    "ix_marks_exam", "person_id assumed answered_at id answer_id correct duration_ms skill", _EXAM
)


class Selection(Struct, frozen=True):
    people: Sequence[int]
    exam: bool = False  # and otherwise practice; never both
    house: str | None = None
    since: datetime | None = None
    before: datetime | None = None
    skill: str | None = None
    clause: str | None = None
    only: Only | None = None

    @property
    def conditions(self) -> list[_Condition]:
        found = [marks.c.person_id.in_(self.people), *_ONLY[self.only]]
        if self.exam:
            found += [_EXAM, LATEST_MARK, marks.c.answer_id.not_in(_IN_A_RUNNING_ATTEMPT)]
        else:
            found.append(_PRACTICE)
        if self.since:
            found.append(marks.c.answered_at >= self.since)
        if self.before:
            found.append(marks.c.answered_at < self.before)
        named = {"house": self.house, "skill": self.skill, "clause": self.clause}
        return found + [marks.c[name] == value for name, value in named.items() if value]

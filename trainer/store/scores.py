"""Sums over the marks."""

from collections import defaultdict
from datetime import datetime

from msgspec import Struct, field
from sqlalchemy import Connection, Integer, case, cast, func, select

from trainer.drills.drill import CaseRecord
from trainer.store.schema import marks, sittings

# A longer time is an interruption, not the trainee's pace.
SLOWEST_MS = 60_000
_RIGHT = func.sum(cast(marks.c.correct, Integer))
_PACED_MS = func.sum(
    case((marks.c.duration_ms > SLOWEST_MS, SLOWEST_MS), else_=marks.c.duration_ms)
)


class Tally(Struct):
    answers: int = 0
    right: int = 0
    milliseconds: int = 0

    def add(self, answers: int, right: int, milliseconds: int) -> None:
        self.answers += answers
        self.right += right
        self.milliseconds += milliseconds

    @property
    def percent(self) -> int:
        """Rounded down, so that 100 means no mistake at all."""
        return self.right * 100 // self.answers

    @property
    def seconds_each(self) -> float:
        return self.milliseconds / self.answers / 1000


class Score(Struct):
    """Answers that rest on an unconfirmed assumption are kept apart, and count toward nothing."""

    counted: Tally = field(default_factory=Tally)
    assumed: Tally = field(default_factory=Tally)

    def part(self, assumed: bool) -> Tally:
        return self.assumed if assumed else self.counted


class Scores(Struct):
    overall: Score = field(default_factory=Score)
    by_skill: defaultdict[str, Score] = field(default_factory=lambda: defaultdict(Score))


def scores(db: Connection, house: str | None, person_id: int | None) -> defaultdict[int, Scores]:
    keys = marks.c["person_id", "skill", "assumed"]
    sums = select(*keys, func.count(), _RIGHT, _PACED_MS).group_by(*keys)
    if house:
        sums = sums.where(marks.c.house == house)
    if person_id:
        sums = sums.where(marks.c.person_id == person_id)
    found: defaultdict[int, Scores] = defaultdict(Scores)
    for person, skill, assumed, *tally in db.execute(sums):
        for score in (found[person].overall, found[person].by_skill[skill]):
            score.part(assumed).add(*tally)
    return found


def last_active(db: Connection) -> dict[int, datetime]:
    latest = select(sittings.c.person_id, func.max(sittings.c.touched_at))
    rows = db.execute(latest.where(sittings.c.answered > 0).group_by(sittings.c.person_id))
    return {person: moment for person, moment in rows}  # noqa: C416 - dict() takes it for a mapping


def case_records(db: Connection, person_id: int, house: str, skill: str) -> dict[str, CaseRecord]:
    last_right = func.max(case((marks.c.correct, marks.c.id), else_=0)) == func.max(marks.c.id)
    sums = select(marks.c.case_name, func.count(), _RIGHT, last_right).where(
        marks.c.person_id == person_id,
        marks.c.skill == skill,
        marks.c.house == house,
        marks.c.case_name.is_not(None),
    )
    rows = db.execute(sums.group_by(marks.c.case_name))
    return {name: CaseRecord(count, right, last) for name, count, right, last in rows}

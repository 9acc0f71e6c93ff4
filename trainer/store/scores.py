"""Sums over the marks."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct, field
from sqlalchemy import Connection, case, func, select

from trainer.drills.kit.drill import CaseRecord
from trainer.store.answers import Mark
from trainer.store.schema import marks
from trainer.store.sittings import NOT_PRACTICE

# A longer time is an interruption, not the trainee's pace.
SLOWEST_MS = 60_000
_RECENT_ANSWERS, _RECENT_IN_A_SKILL = 2000, 20
_COUNTED = marks.c.mode.not_in(NOT_PRACTICE)
_RIGHT = func.count().filter(marks.c.correct)
ACTIVE_MS = case((marks.c.duration_ms > SLOWEST_MS, SLOWEST_MS), else_=marks.c.duration_ms)
SUMS = func.count(), _RIGHT, func.sum(ACTIVE_MS)  # of a tally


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

    def add(self, skill: str, assumed: bool, answers: int, right: int, milliseconds: int) -> None:
        for score in (self.overall, self.by_skill[skill]):
            score.part(assumed).add(answers, right, milliseconds)

    def together(self, skills: Iterable[str]) -> Tally:
        tally = Tally()
        for each in (self.by_skill[skill].counted for skill in skills if skill in self.by_skill):
            tally.add(each.answers, each.right, each.milliseconds)
        return tally


def of_marks(marked: Iterable[Mark]) -> Scores:
    found = Scores()
    for mark in marked:
        found.add(mark.skill, mark.assumed, 1, mark.correct, min(mark.duration_ms, SLOWEST_MS))
    return found


def scores(db: Connection, house: str | None, person_id: int | None) -> defaultdict[int, Scores]:
    keys = marks.c["person_id", "skill", "assumed"]
    sums = select(*keys, *SUMS).group_by(*keys).order_by(*keys)
    sums = sums.where(_COUNTED)
    if house:
        sums = sums.where(marks.c.house == house)
    if person_id:
        sums = sums.where(marks.c.person_id == person_id)
    found: defaultdict[int, Scores] = defaultdict(Scores)
    for person, skill, assumed, *tally in db.execute(sums):
        found[person].add(skill, assumed, *tally)
    return found


def recent(db: Connection, person_id: int, house: str) -> defaultdict[str, Tally]:
    """The latest scored answers in each skill."""
    latest = select(marks.c.skill, marks.c.correct)
    latest = latest.order_by(marks.c.answered_at.desc(), marks.c.id.desc())
    latest = latest.where(marks.c.person_id == person_id, marks.c.house == house, ~marks.c.assumed)
    found: defaultdict[str, Tally] = defaultdict(Tally)
    for skill, correct in db.execute(latest.where(_COUNTED).limit(_RECENT_ANSWERS)):
        if found[skill].answers < _RECENT_IN_A_SKILL:
            found[skill].add(1, correct, 0)
    return found


def case_records(db: Connection, person_id: int, house: str, skill: str) -> dict[str, CaseRecord]:
    last_right = func.max(case((marks.c.correct, marks.c.id), else_=0)) == func.max(marks.c.id)
    sums = select(marks.c.case_name, func.count(), _RIGHT, last_right).where(
        marks.c.person_id == person_id,
        marks.c.skill == skill,
        marks.c.house == house,
        marks.c.case_name.is_not(None),
        _COUNTED,
    )
    rows = db.execute(sums.group_by(marks.c.case_name).order_by(marks.c.case_name))
    return {name: CaseRecord(count, right, last) for name, count, right, last in rows}

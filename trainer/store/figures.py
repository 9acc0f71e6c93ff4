"""A review's figures, each summed over a selection of marks."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from itertools import pairwise

from msgspec import Struct, field
from msgspec.structs import replace
from sqlalchemy import Connection, bindparam, case, func, select

from trainer.store.schema import marks
from trainer.store.scores import SUMS, Scores, Tally
from trainer.store.selection import Selection

_COST = marks.c.cost_cents


class Cost(Struct):
    mistakes: int = 0
    cents: int = 0

    @property
    def amount(self) -> Decimal:
        return Decimal(self.cents).scaleb(-2)


class Mistakes(Struct):
    """What is overpaid and what is underpaid never cancel out."""

    count: int = 0
    people: set[int] = field(default_factory=set)
    to_the_house: Cost = field(default_factory=Cost)
    to_players: Cost = field(default_factory=Cost)

    def add(self, person: int, count: int, over: int, lost: int, under: int, kept: int) -> None:
        self.count += count
        self.people.add(person)
        self.to_the_house.mistakes += over
        self.to_the_house.cents += lost
        self.to_players.mistakes += under
        self.to_players.cents += kept


class Breaches(Struct, frozen=True):
    overall: Mistakes
    by_clause: dict[str, Mistakes]  # the most broken first
    by_person: dict[int, Mistakes]  # the costliest first


def count(db: Connection, chosen: Selection) -> int:
    return db.scalar(select(func.count()).where(*chosen.conditions)) or 0


def by_person(db: Connection, chosen: Selection) -> defaultdict[int, Scores]:
    keys = marks.c["person_id", "skill"]
    found: defaultdict[int, Scores] = defaultdict(Scores)
    sums = select(*keys, *SUMS).where(*chosen.conditions).group_by(*keys).order_by(*keys)
    for person, skill, *tally in db.execute(sums):
        found[person].add(skill, chosen.only == "assumed", *tally)
    return found


def accuracy_by_person(
    db: Connection, chosen: Selection, skills: Iterable[str]
) -> defaultdict[int, Scores]:
    """With no pace, and skill first, so that it reads one index in order and sorts nothing."""
    keys = marks.c["skill", "person_id"]
    sums = select(*keys, *SUMS[:2]).where(*chosen.conditions, marks.c.skill.in_(list(skills)))
    found: defaultdict[int, Scores] = defaultdict(Scores)
    for skill, person, *tally in db.execute(sums.group_by(*keys).order_by(*keys)):
        found[person].add(skill, False, tally[0], tally[1], 0)
    return found


def accuracy_by_skill(db: Connection, chosen: Selection, skills: Iterable[str]) -> Scores:
    """With no pace: counting a range of an index is several times quicker than summing it."""
    mistakes = select(marks.c.skill, func.count()).where(*replace(chosen, only="wrong").conditions)
    wrong = {skill: n for skill, n in db.execute(mistakes.group_by(marks.c.skill))}  # noqa: C416
    found = Scores()
    for skill in skills:
        if answers := count(db, replace(chosen, skill=skill)):
            found.add(skill, False, answers, answers - wrong.get(skill, 0), 0)
    return found


def first_answered(db: Connection, chosen: Selection) -> datetime | None:
    earliest = select(marks.c.answered_at).where(*chosen.conditions).order_by(marks.c.answered_at)
    found: datetime | None = db.scalar(earliest.limit(1))
    return found


def by_period(db: Connection, chosen: Selection, bounds: Sequence[datetime]) -> list[Tally]:
    """From each bound to the next. A query for each needs no sorting, as grouping would."""
    at, undated = marks.c.answered_at, replace(chosen, since=None, before=None)
    sums = select(*SUMS).where(*undated.conditions, at >= bindparam("a"), at < bindparam("b"))
    rows = (db.execute(sums, {"a": a, "b": b}).one() for a, b in pairwise(bounds))
    return [Tally(*row) if row[0] else Tally() for row in rows]


def breaches(db: Connection, chosen: Selection) -> Breaches:
    keys, over, under = marks.c["person_id", "clause"], _COST > 0, _COST < 0
    parts = ((over, 1), (over, _COST), (under, 1), (under, -_COST))
    sums = select(*keys, func.count(), *(func.sum(case(part, else_=0)) for part in parts))
    sums = sums.where(*replace(chosen, only="wrong").conditions).group_by(*keys)
    overall = Mistakes()
    clauses: defaultdict[str, Mistakes] = defaultdict(Mistakes)
    people: defaultdict[int, Mistakes] = defaultdict(Mistakes)
    for person, clause, *figures in db.execute(sums):
        for each in (overall, clauses[clause], people[person]):
            each.add(person, *figures)
    costliest = sorted(
        people.items(), key=lambda p: (-p[1].to_the_house.cents - p[1].to_players.cents, p[0])
    )
    most_broken = sorted(clauses.items(), key=lambda c: (-c[1].count, c[0]))
    return Breaches(overall, dict(most_broken), dict(costliest))

"""Progress at drills and table time, worked out again only for those who have answered since."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import datetime
from operator import itemgetter
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from sqlalchemy import Connection

from trainer.school import School
from trainer.school.assignments import targets
from trainer.school.assignments.targets import Progress
from trainer.store import activity


class Target(NamedTuple):
    """All that progress depends on, besides the marks."""

    house: str
    skill: str | None  # none for table time
    amount: int
    percent: int
    counts_assumed: bool
    since: datetime


Measured = dict[Target, Progress]
_NO_ANSWERS = (0,)
# By person. An entry is replaced whole and never changed, so threads need no lock.
_REMEMBERED: WeakKeyDictionary[School, dict[int, tuple[tuple[int, ...], Measured]]] = (
    WeakKeyDictionary()
)


def measure(
    school: School, db: Connection, wanted: Mapping[int, Collection[Target]]
) -> dict[int, Measured]:
    """By person."""
    remembered = _REMEMBERED.setdefault(school, {})
    # Read before the marks: an answer in between then only causes a needless recount.
    stamps, found, missing = activity.stamps(db, list(wanted)), {}, {}
    for person_id, theirs in wanted.items():
        stamp = stamps.get(person_id, _NO_ANSWERS)
        then, known = remembered.get(person_id, (stamp, {}))
        if then != stamp:
            known = {target: each for target, each in known.items() if each.met_at}
        found[person_id] = known
        if unknown := [target for target in theirs if target not in known]:
            missing[person_id] = unknown
    for person_id, measured in _from_the_marks(db, missing).items():
        found[person_id] = found[person_id] | measured
        remembered[person_id] = stamps.get(person_id, _NO_ANSWERS), found[person_id]
    return found


def _from_the_marks(db: Connection, wanted: Mapping[int, list[Target]]) -> dict[int, Measured]:
    """A query for each drill, however many people have it."""
    by_subject = defaultdict(list)
    for person_id, theirs in wanted.items():
        for target in theirs:
            by_subject[target.house, target.skill].append((person_id, target))
    found: dict[int, Measured] = {person_id: {} for person_id in wanted}
    for (house, skill), held in by_subject.items():
        runs: dict[int, list[Any]] = {person_id: [] for person_id, _ in held}
        since = min(target.since for _, target in held)
        for person_id, done in (
            activity.drill_answers(db, list(runs), house, skill, since)
            if skill
            else activity.table_steps(db, list(runs), house, since)
        ):
            runs[person_id].append(done)
        for person_id, target in held:
            found[person_id][target] = _progress(target, runs[person_id])
    return found


def _progress(target: Target, run: list[Any]) -> Progress:
    run = run[bisect_left(run, target.since, key=itemgetter(0)) :]
    if target.skill:
        return targets.of_a_drill(run, target.amount, target.percent, target.counts_assumed)
    return targets.of_table_time(run, target.amount)

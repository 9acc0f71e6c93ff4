"""A supervisor's first screen: who can go on a table, who needs what, and who is overdue."""

from collections.abc import Iterator
from datetime import date, timedelta

from msgspec import Struct

from trainer.drills import DRILLS
from trainer.school import School, assignments, sight, signoff
from trainer.school.days import start_of
from trainer.store import figures, people, scores
from trainer.store.people import Person
from trainer.store.scores import Scores, Tally
from trainer.store.selection import Selection

LATELY = timedelta(days=14)
_FEWEST_ANSWERS = 5
_WEAK_UNDER_PERCENT = 90
_COUNTED_AT_ONCE = 20


class Glance(Struct, frozen=True):
    person: Person
    readiness: signoff.Readiness
    has_started: bool
    lately: Tally
    weakest: tuple[str, Tally] | None
    overdue: list[assignments.Standing]
    behind: int


class Floor(Struct, frozen=True):
    since: date
    on_a_table: list[Glance]
    not_yet: list[Glance]  # those who wait on the supervisor, then the weakest

    @property
    def everyone(self) -> list[Glance]:
        return self.on_a_table + self.not_yet


def at_a_glance(school: School, supervisor: Person, group_id: int | None) -> Floor:
    since = school.local_now().date() - LATELY + timedelta(days=1)
    with school.db.snapshot() as db:
        trainees = sight.active_trainees(db, supervisor, group_id)
        ids = [each.id for each in trainees]
        judged = signoff.houses_of(school, db, supervisor, trainees, group_id)
        ready = signoff.readiness(school, db, judged)
        given, started = assignments.standings(school, db, trainees), scores.last_active(db, ids)
        lately = figures.accuracy_by_person(
            db, Selection(ids, since=start_of(since, school.zone)), DRILLS
        )
    glances = [
        Glance(
            each,
            ready[each.id],
            each.id in started,
            lately[each.id].overall.counted,
            _weakest(lately[each.id]),
            [task for task in given[each.id] if task.state == "overdue"],
            sum(task.state == "behind" for task in given[each.id]),
        )
        for each in trainees
    ]
    may_deal = {g.person.id for g in glances if g.readiness.state in ("certified", "expiring")}
    return Floor(
        since,
        [each for each in glances if each.person.id in may_deal],
        sorted((each for each in glances if each.person.id not in may_deal), key=_urgency),
    )


def count_ahead(school: School) -> Iterator[None]:
    """Reads the marks that have not been counted yet, so that the next page does not have to.

    It pauses after every few people.
    """
    with school.db.reading() as db:
        ids = [each.id for each in people.everyone(db) if each.active]
    for first in range(0, len(ids), _COUNTED_AT_ONCE):
        for warm_up in (assignments.warm_up, signoff.warm_up):
            warm_up(school, ids[first : first + _COUNTED_AT_ONCE])
            yield


def _weakest(lately: Scores) -> tuple[str, Tally] | None:
    tallies = ((skill, score.counted) for skill, score in lately.by_skill.items())
    weak = [
        (skill, tally)
        for skill, tally in tallies
        if tally.answers >= _FEWEST_ANSWERS and tally.percent < _WEAK_UNDER_PERCENT
    ]
    return min(weak, key=lambda each: each[1].percent, default=None)


def _urgency(glance: Glance) -> tuple[bool, int]:
    lately = glance.lately
    return glance.readiness.state == "in-training", lately.percent if lately.answers else 101

"""A supervisor's trainees at a glance: all of them, or one."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from math import inf

from msgspec import Struct
from sqlalchemy import Connection

from trainer.drills import DRILLS, offered
from trainer.school import NotFoundError, School, assignments, diagnosis, sight, signoff
from trainer.school.assignments.standing import Standing, State
from trainer.school.days import start_of
from trainer.school.records import minimum_percent
from trainer.store import activity, figures, people
from trainer.store.people import Person
from trainer.store.scores import Scores, Tally
from trainer.store.selection import Selection

LATELY = timedelta(days=14)
_FEWEST_ANSWERS = 5
_COUNTED_AT_ONCE = 20


class Glance(Struct, frozen=True):
    person: Person
    readiness: signoff.Readiness
    has_started: bool
    lately: Tally
    weak: list[tuple[str, Tally]]  # the skills under their minimum lately, weakest first
    assigned: list[Standing]

    def assigned_in(self, state: State) -> list[Standing]:
        return [each for each in self.assigned if each.state == state]

    def has_drill_open(self, house: str, skill: str) -> bool:
        return any(each.is_open_drill(house, skill) for each in self.assigned)


class Floor(Struct, frozen=True):
    since: date
    on_a_table: list[Glance]
    waiting: list[Glance]  # for a table test, a signature or a renewal
    in_training: list[Glance]  # weakest first

    @property
    def everyone(self) -> list[Glance]:
        return self.on_a_table + self.waiting + self.in_training


class Overview(Struct, frozen=True):
    since: date
    glance: Glance
    last_active: datetime | None
    drills: set[str]  # that their house has
    findings: diagnosis.Findings


def at_a_glance(school: School, supervisor: Person, group_id: int | None) -> Floor:
    with school.db.snapshot() as db:
        trainees = sight.active_trainees(db, supervisor, group_id)
        glances = _glances(
            school, db, signoff.houses_of(school, db, supervisor, trainees, group_id)
        )
    floor = Floor(_first_day(school), [], [], [])
    for each in glances:
        if each.readiness.may_deal:
            floor.on_a_table.append(each)
        elif each.readiness.state == "in-training":
            floor.in_training.append(each)
        else:
            floor.waiting.append(each)
    floor.in_training.sort(key=lambda each: each.lately.percent if each.lately.answers else inf)
    return floor


def overview(school: School, supervisor: Person, person_id: int, group_id: int | None) -> Overview:
    """In the house of that group, for somebody who is in several."""
    with school.db.snapshot() as db:
        trainee = sight.own_trainee(db, supervisor, person_id)
        if group_id and trainee not in sight.own_trainees(db, supervisor, group_id):
            raise NotFoundError
        [glance] = _glances(
            school, db, signoff.houses_of(school, db, supervisor, [trainee], group_id)
        )
        last_active = activity.last_active(db, [person_id]).get(person_id)
    drills = {each.skill for each in offered(school.book(glance.readiness.house))}
    findings = diagnosis.findings(school, trainee, with_exams=True)
    return Overview(_first_day(school), glance, last_active, drills, findings)


def _first_day(school: School) -> date:
    return school.local_now().date() - LATELY + timedelta(days=1)


def _glances(
    school: School, db: Connection, in_houses: Sequence[tuple[Person, str]]
) -> list[Glance]:
    trainees = [each for each, _ in in_houses]
    ids, since = [each.id for each in trainees], start_of(_first_day(school), school.zone)
    ready, begun = signoff.readiness(school, db, in_houses), activity.begun(db, ids)
    lately = figures.accuracy_by_person(db, Selection(ids, since=since), DRILLS)
    assigned = assignments.standings(school, db, trainees)
    return [
        Glance(
            each,
            ready[each.id],
            each.id in begun,
            lately[each.id].overall.counted,
            _weak(lately[each.id]),
            assigned[each.id],
        )
        for each in trainees
    ]


def _weak(lately: Scores) -> list[tuple[str, Tally]]:
    tallies = ((skill, score.counted) for skill, score in lately.by_skill.items())
    weak = (
        (skill, tally)
        for skill, tally in tallies
        if tally.answers >= _FEWEST_ANSWERS and tally.percent < minimum_percent(skill)
    )
    return sorted(weak, key=lambda each: each[1].percent)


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

"""A supervisor's trainees at a glance: all of them, or one."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime, timedelta
from itertools import takewhile
from math import inf

from msgspec import Struct
from sqlalchemy import Connection

from trainer.drills import DRILLS, offered
from trainer.school import NotFoundError, School, assignments, diagnosis, sight, signoff
from trainer.school.assignments.standing import Standing, State
from trainer.school.days import start_of
from trainer.school.paging import Page, page_of
from trainer.school.records import minimum_percent
from trainer.store import activity, figures, people
from trainer.store.people import Person
from trainer.store.scores import Scores, Tally
from trainer.store.selection import Selection

LATELY = timedelta(days=14)
SECTIONS = ("ready", "waiting", "in_training")
A_PAGE = 50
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


class Section(Struct, frozen=True):
    page: Page
    glances: list[Glance]


class Floor(Struct, frozen=True):
    since: date
    ready: Section  # may go on a table
    waiting: Section  # for a table test, a signature or a renewal
    in_training: Section  # weakest first

    @property
    def everyone(self) -> list[Glance]:
        return self.ready.glances + self.waiting.glances + self.in_training.glances


class Overview(Struct, frozen=True):
    since: date
    glance: Glance
    last_active: datetime | None
    drills: set[str]  # that their house has
    findings: diagnosis.Findings


def at_a_glance(
    school: School, supervisor: Person, group_id: int | None, pages: Mapping[str, int] | None
) -> Floor:
    """`pages` has the page wanted of each section. Without it, everybody is listed."""
    with school.db.snapshot() as db:
        trainees = sight.active_trainees(db, supervisor, group_id)
        looks = _Looks(school, db, signoff.houses_of(school, db, supervisor, trainees, group_id))
        listed: dict[str, list[Person]] = {name: [] for name in SECTIONS}
        for each in trainees:
            listed[_section_of(looks.readiness[each.id])].append(each)
        listed["in_training"].sort(key=looks.percent_lately)
        sections, size = {}, sys.maxsize if pages is None else A_PAGE
        for name, members in listed.items():
            page = page_of(len(members), size, pages[name] if pages else 1)
            sections[name] = Section(page, looks.glances(members[page.rows]))
    return Floor(_first_day(school), **sections)


def _section_of(readiness: signoff.Readiness) -> str:
    if readiness.may_deal:
        return "ready"
    return "in_training" if readiness.state == "in-training" else "waiting"


def overview(school: School, supervisor: Person, person_id: int, group_id: int | None) -> Overview:
    """In the house of that group, for somebody who is in several."""
    with school.db.snapshot() as db:
        trainee = sight.own_trainee(db, supervisor, person_id)
        if group_id and trainee not in sight.own_trainees(db, supervisor, group_id):
            raise NotFoundError
        in_house = signoff.houses_of(school, db, supervisor, [trainee], group_id)
        [glance] = _Looks(school, db, in_house).glances([trainee])
        last_active = activity.last_active(db, [person_id]).get(person_id)
    drills = {each.skill for each in offered(school.book(glance.readiness.house))}
    findings = diagnosis.findings(school, trainee, with_exams=True)
    return Overview(_first_day(school), glance, last_active, drills, findings)


def _first_day(school: School) -> date:
    return school.local_now().date() - LATELY + timedelta(days=1)


class _Looks:
    """What orders a list is read for all its people, and the rest only for those shown."""

    def __init__(self, school: School, db: Connection, in_houses: Sequence[tuple[Person, str]]):
        self._school, self._db = school, db
        ids, since = [each.id for each, _ in in_houses], start_of(_first_day(school), school.zone)
        self.readiness = signoff.readiness(school, db, in_houses)
        self._lately = figures.accuracy_by_person(db, Selection(ids, since=since), DRILLS)

    def percent_lately(self, trainee: Person) -> float:
        tally = self._lately[trainee.id].overall.counted
        return tally.percent if tally.answers else inf

    def glances(self, trainees: Sequence[Person]) -> list[Glance]:
        begun = activity.begun(self._db, [each.id for each in trainees])
        assigned = assignments.standings(self._school, self._db, trainees)
        return [
            Glance(
                each,
                self.readiness[each.id],
                each.id in begun,
                self._lately[each.id].overall.counted,
                _weak(self._lately[each.id]),
                assigned[each.id],
            )
            for each in trainees
        ]


def _weak(lately: Scores) -> list[tuple[str, Tally]]:
    tallies = ((skill, score.counted) for skill, score in lately.by_skill.items())
    under = sorted(
        ((skill, t) for skill, t in tallies if t.answers and t.percent < minimum_percent(skill)),
        key=lambda each: each[1].percent,
    )
    weak = [each for each in under if each[1].answers >= _FEWEST_ANSWERS]
    # One slip in a well-tried skill must not hide several in a lower one that has few answers.
    lower = takewhile(lambda each: each[1].answers < _FEWEST_ANSWERS, under)
    worst = max(lower, key=_mistakes, default=None)
    if worst and _mistakes(worst) > (_mistakes(weak[0]) if weak else 1):
        weak.insert(0, worst)
    return weak


def _mistakes(in_skill: tuple[str, Tally]) -> int:
    _, tally = in_skill
    return tally.answers - tally.right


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

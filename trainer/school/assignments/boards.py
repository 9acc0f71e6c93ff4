"""What a supervisor sees: all their assignments, one of them, or one trainee's."""

from collections import Counter, defaultdict
from typing import get_args

from msgspec import Struct

from trainer.school import School, sight
from trainer.school.assignments import changing, course
from trainer.school.assignments.standing import (
    Standing,
    State,
    Task,
    every_standing,
    is_finished,
    standings,
    tasks_of,
    to_be_done,
)
from trainer.store import assignments
from trainer.store.exams import Exam
from trainer.store.groups import Group
from trainer.store.people import Person

STATES: tuple[State, ...] = get_args(State)
_LAGGING = STATES[:3]


class Line(Struct, frozen=True):
    task: Task
    to: Group | Person
    counts: Counter[State]


class Board(Struct, frozen=True):
    groups: list[Group]
    lagging: list[tuple[Person, Counter[State]]]  # worst first
    current: list[Line]
    coming: list[Line]
    finished: list[Line]  # latest first


class Sheet(Struct, frozen=True):
    task: Task
    to: Group | Person
    holders: list[tuple[Person, Standing]]  # most pressing first


def board(school: School, supervisor: Person, group_id: int | None) -> Board:
    with school.db.snapshot() as db:
        groups = sight.own_groups(db, supervisor)
        named = {p.id: p for p in sight.active_trainees(db, supervisor, group_id)}
        shown = {g.id: g for g in groups if not g.archived and group_id in (None, g.id)}
        tasks = tasks_of(school, db, assignments.given_to(db, list(shown), list(named)))
        every = every_standing(school, db, named)
    counts: defaultdict[int, Counter[State]] = defaultdict(Counter)
    for each in every:
        counts[each.task.assignment.id][each.state] += 1
    found = Board(groups, _lagging(named, every), [], [], [])
    now = school.local_now()
    for task in tasks:
        given, count = task.assignment, counts[task.assignment.id]
        to = shown[given.group_id] if given.group_id else named[given.person_id or 0]
        if is_finished(given, count, now.date()) or not task.on_offer:
            found.finished.append(Line(task, to, count))
        else:
            (found.coming if now < given.begins_at else found.current).append(Line(task, to, count))
    found.finished.reverse()
    return found


def _lagging(
    named: dict[int, Person], every: list[Standing]
) -> list[tuple[Person, Counter[State]]]:
    found = [
        (named[person_id], Counter(lagging))
        for person_id, theirs in to_be_done(every, named).items()
        if (lagging := [each.state for each in theirs if each.state in _LAGGING])
    ]
    return sorted(found, key=lambda pair: [-pair[1][state] for state in _LAGGING])


def everybody(
    school: School, supervisor: Person, group_id: int | None
) -> list[tuple[Person, Standing]]:
    with school.db.snapshot() as db:
        trainees = sight.active_trainees(db, supervisor, group_id)
        found = standings(school, db, trainees)
    return [(person, each) for person in trainees for each in found[person.id]]


def sheet(school: School, supervisor: Person, assignment_id: int) -> Sheet:
    with school.db.snapshot() as db:
        given, to = changing.own(db, supervisor, assignment_id)
        holders = changing.holders(school, db, supervisor, given, to)
        [task] = tasks_of(school, db, [given])
    active = (pair for pair in holders if pair[0].active)
    return Sheet(task, to, sorted(active, key=lambda pair: STATES.index(pair[1].state)))


def of_a_trainee(
    school: School, supervisor: Person, person_id: int
) -> tuple[Person, list[Standing], list[Group]]:
    """With the supervisor's groups: what another's group was given is not theirs to change."""
    with school.db.snapshot() as db:
        trainee = sight.own_trainee(db, supervisor, person_id)
        theirs = standings(school, db, [trainee])[person_id]
        return trainee, theirs, sight.own_groups(db, supervisor)


def choices(school: School, supervisor: Person) -> tuple[list[Group], list[Person], list[Exam]]:
    """Who can be given work, and the exams that can be given."""
    with school.db.reading() as db:
        groups = [each for each in sight.own_groups(db, supervisor) if not each.archived]
        trainees = sight.active_trainees(db, supervisor)
        return groups, trainees, course.live_exams(db)

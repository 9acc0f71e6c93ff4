"""A simulated casino. Its trainees' history is made by really answering the drills."""

from datetime import datetime, timedelta
from pathlib import Path
from random import Random

from msgspec.structs import replace

from trainer.drills.changes.contrast import one_reading
from trainer.school import NotFoundError, School, access, people
from trainer.school.demo import assignments, audits, exams, review, signoff
from trainer.school.demo.cast import GROUPS, OTHER_SUPERVISOR, STAFF, TRAINEES, Trainee
from trainer.school.demo.practising import Practising, set_clock
from trainer.school.demo.responses import Learner
from trainer.shift.state import Options
from trainer.store import groups
from trainer.store.people import Person, Role

_FOUNDED = timedelta(days=30)  # ago
_AUDITION = Options("audition", 3, True, frozenset({"shoe", "deal"}), rounds=3)
_TRAINEES = {f"trainee{number}": each for number, each in enumerate(TRAINEES, start=1)}
_FEATURES = exams, assignments, review, signoff, audits


def open_demo(folder: Path) -> School:
    school = School(folder)
    real_now, now = school.now, school.now()
    with school.db.unsynced():
        set_clock(school, now - _FOUNDED)
        cast = _take_on_everyone(school)
        for username, trainee in _TRAINEES.items():
            _practise(school, cast[username], trainee, now)
        for feature in _FEATURES:
            set_clock(school, now - timedelta(hours=3))
            feature.populate(school, _cast(school), Random(21))
        _see_off_the_leavers(school, _cast(school))
    school.now = real_now
    return school


def _cast(school: School) -> dict[str, Person]:
    return {each.username: each for each in people.everyone(school)}


def _take_on_everyone(school: School) -> dict[str, Person]:
    trainees = ((username, each.name, Role.TRAINEE) for username, each in _TRAINEES.items())
    ids = {}
    for username, name, role in (*STAFF, *trainees, OTHER_SUPERVISOR):
        person, _ = people.add(school, username, name, {role})
        ids[username] = person.id
        if role is Role.TRAINEE:
            people.choose_house(school, person, _TRAINEES[username].group.house)
    with school.db.writing() as db:
        for group in GROUPS:
            group_id = groups.add(db, group.name, group.house)
            members = (ids[username] for username, t in _TRAINEES.items() if t.group == group)
            groups.join(db, group_id, Role.TRAINEE, members)
            groups.join(db, group_id, Role.SUPERVISOR, [ids[group.supervisor]])
    return _cast(school)


def _practise(school: School, person: Person, trainee: Trainee, now: datetime) -> None:
    """Each has chance of their own, so that a change to one leaves the others as they were."""
    rng, book = Random(person.username), one_reading(school.book_of(person))
    rules = replace(book.settings, **trainee.believes or {})
    believes = replace(book, settings=rules, letter=rules) if trainee.believes else None
    at_work = Practising(school, person, Learner(trainee.slips, believes, habit=0.97), rng)
    spacing = trainee.over_days / max(1, trainee.sittings - 1)
    daily = {round(n * spacing) for n in range(trainee.sittings)}
    drills = dict(enumerate(reversed(trainee.drills)))
    for day in sorted(daily | drills.keys(), reverse=True):
        set_clock(school, now - timedelta(day + trainee.idle_days, hours=rng.uniform(4, 7)))
        if day in daily:
            at_work.daily_sitting()
        if day in drills:
            at_work.drill(drills[day])
        if day == 0 and trainee.auditions:
            at_work.deal(_AUDITION)


def _see_off_the_leavers(school: School, cast: dict[str, Person]) -> None:
    for each in (cast[username] for username, trainee in _TRAINEES.items() if trainee.has_left):
        as_they_were = each.id, each.version, each.username, each.name, set(each.roles)
        people.change(school, cast[Role.ADMIN], *as_they_were, active=False)


def enter_as(school: School, role: Role) -> str:
    holders = [each for each in people.everyone(school) if role in each.roles and each.active]
    if not holders:
        raise NotFoundError
    with school.db.writing() as db:
        return access.admit(school, db, min(each.id for each in holders))

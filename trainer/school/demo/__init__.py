"""A simulated casino. Its trainees' history is made by really answering the drills."""

from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from types import ModuleType

from trainer.school import NotFoundError, School, access, coach, people, practice, table
from trainer.school.demo.exams import hold_exams
from trainer.school.demo.responses import simulated_response
from trainer.shift.state import Options
from trainer.store import groups
from trainer.store.people import Person, Role
from trainer.store.sittings import Mode

# Name, house, days of practice, and how often they slip.
_TRAINEES = (
    ("Lucía Ferreira", "progressive", 12, 0.06),
    ("Mateo Silva", "progressive", 14, 0.01),
    ("Valentina Rocha", "progressive", 7, 0.25),
    ("Tomás Ibáñez", "european", 6, 0.1),
    ("Amara Okafor", "double-eleven", 5, 0.08),
    ("Joaquín Peña", "progressive", 3, 0.4),
    ("Noelia Duarte", "progressive", 0, 0),
)
_MOST_STEPS = 60
_STAFF = {
    Role.SUPERVISOR: "Carmen Olivera",
    Role.PIT_BOSS: "Raúl Techera",
    Role.ADMIN: "Inés Bravo",
}


def open_demo(folder: Path) -> School:
    school, rng = School(folder), Random(21)
    real_now = school.now
    for role, name in _STAFF.items():
        people.add(school, role, name, {role})
    for number, (name, house, days, slips) in enumerate(_TRAINEES, start=1):
        person, _ = people.add(school, f"trainee{number}", name, {Role.TRAINEE})
        people.choose_house(school, person, house)
        for day in reversed(range(days)):
            _set_clock(school, real_now() - timedelta(day, hours=rng.uniform(1, 9)))
            _a_days_work(school, people.find(school, person.id), day, slips, rng)
    with school.db.writing() as db:
        group_id = groups.add(db, "Turno de mañana", school.default_house)
        for role in (Role.TRAINEE, Role.SUPERVISOR):
            groups.join(
                db, group_id, role, (p.id for p in people.everyone(school) if role in p.roles)
            )
    _set_clock(school, real_now() - timedelta(hours=3))
    hold_exams(school, {each.username: each for each in people.everyone(school)}, rng)
    school.now = real_now
    return school


def _set_clock(school: School, moment: datetime) -> None:
    school.now = lambda: moment


def _a_days_work(school: School, person: Person, day: int, slips: float, rng: Random) -> None:
    seed, house = rng.getrandbits(40), school.book_of(person).id
    if day % 4 == 3:
        _sit(school, person, practice.start(school, person, house, "ace-table", seed), slips, rng)
    _sit(school, person, coach.start(school, person, Mode.TODAY, seed), slips, rng)
    if day == 1:
        options = Options("audition", players=3, busy=True, automatic=frozenset({"shoe", "deal"}))
        _sit(school, person, table.start(school, person, options, seed), slips / 2, rng, table)


def _sit(
    school: School,
    person: Person,
    sitting_id: int,
    slips: float,
    rng: Random,
    place: ModuleType = practice,
) -> None:
    """`place` is where the sitting is: among the drills, or at the practice table."""
    while (item := place.turn(school, person, sitting_id).asking) and item.number <= _MOST_STEPS:
        _set_clock(school, school.now() + timedelta(seconds=rng.uniform(1.5, 4) + 15 * slips))
        response = simulated_response(item.question, rng, slip=rng.random() < slips)
        place.answer(school, person, sitting_id, practice.Reply(item.number, response, "es"))
    if place is table:
        table.close(school, person, sitting_id)


def enter_as(school: School, role: Role) -> str:
    holders = [each for each in people.everyone(school) if role in each.roles and each.active]
    if not holders:
        raise NotFoundError
    with school.db.writing() as db:
        return access.admit(school, db, min(each.id for each in holders))

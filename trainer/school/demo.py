"""A simulated casino. Its trainees' history is made by really answering the drills."""

from datetime import datetime, timedelta
from pathlib import Path
from random import Random

from trainer.drills import offered
from trainer.game.rulebook import Text
from trainer.questions.question import Question
from trainer.school import NotFoundError, School, access, people, practice
from trainer.store.people import Person, Role

# Name, house, sittings done, and how often they slip.
_TRAINEES = (
    ("Lucía Ferreira", "progressive", 9, 0.12),
    ("Mateo Silva", "progressive", 10, 0.03),
    ("Valentina Rocha", "progressive", 7, 0.25),
    ("Tomás Ibáñez", "european", 6, 0.1),
    ("Amara Okafor", "double-eleven", 5, 0.08),
    ("Joaquín Peña", "progressive", 3, 0.4),
    ("Noelia Duarte", "progressive", 0, 0),
)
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
    for number, (name, house, count, slips) in enumerate(_TRAINEES, start=1):
        person, _ = people.add(school, f"trainee{number}", name, {Role.TRAINEE})
        drills = offered(school.book(house))
        for done in range(count):
            skill = drills[-1 - done % len(drills)].skill
            _set_clock(school, real_now() - timedelta(count - 1 - done, hours=rng.uniform(1, 9)))
            sitting_id = practice.start(school, person, house, skill, rng.getrandbits(64))
            _sit(school, person, sitting_id, slips, rng)
    school.now = real_now
    return school


def _set_clock(school: School, moment: datetime) -> None:
    school.now = lambda: moment


def _sit(school: School, person: Person, sitting_id: int, slips: float, rng: Random) -> None:
    while item := practice.turn(school, person, sitting_id).asking:
        _set_clock(school, school.now() + timedelta(seconds=rng.uniform(1.5, 4) + 15 * slips))
        response = simulated_response(item.question, rng, slip=rng.random() < slips)
        practice.answer(school, person, sitting_id, item.number, response, "es", None)


def simulated_response(question: Question[Text], rng: Random, slip: bool) -> dict[str, str]:
    """The right response or, on a slip, whatever the controls happen to give."""
    right = question.accepted[0]
    controls = [each for each in question.controls if slip or each.verb == right.verb]
    control = rng.choice(controls)
    response = {field.name: rng.choice(field.options or ("100",)) for field in control.fields}
    return {"verb": control.verb, **response, **({} if slip else dict(right.values))}


def enter_as(school: School, role: Role) -> str:
    holders = [each for each in people.everyone(school) if role in each.roles and each.active]
    if not holders:
        raise NotFoundError
    with school.db.writing() as db:
        return access.admit(school, db, min(each.id for each in holders))

"""A trainee's own assignments, and starting one in its house."""

from trainer.school import NotFoundError, School, people, practice, table
from trainer.school.assignments.standing import Standing, every_standing, standings
from trainer.shift.state import Options
from trainer.store.activity import AT_THE_TABLE
from trainer.store.assignments import Assignment
from trainer.store.people import Person, Role

_PLAYERS = 3


def own(school: School, person: Person) -> list[Standing]:
    if Role.TRAINEE not in person.roles:
        return []
    with school.db.reading() as db:
        return standings(school, db, [person])[person.id]


def start(school: School, person: Person, assignment_id: int) -> tuple[Assignment, int]:
    """With the sitting to go to: the one that was left unfinished, or else a new one."""
    with school.db.reading() as db:
        found = next(iter(every_standing(school, db, [person.id], only=assignment_id)), None)
    if not found or found.task.exam or not found.task.on_offer:
        raise NotFoundError
    given = found.assignment
    if given.skill:
        return given, practice.start(school, person, given.house, given.skill)
    people.choose_house(school, person, given.house)
    person = people.find(school, person.id)
    if (left := table.unfinished(school, person)) and left.mode in AT_THE_TABLE:
        return given, left.id
    players = min(_PLAYERS, school.book(given.house).settings.seats)
    return given, table.start(school, person, Options("practice", players))

"""Whose records a person may see. A supervisor sees their own groups' trainees, and no others."""

from sqlalchemy import Connection

from trainer.school import NotFoundError, School
from trainer.store import groups, people
from trainer.store.groups import Group
from trainer.store.people import Person, Role


def supervises(db: Connection, viewer: Person, trainee: Person) -> bool:
    """Never themselves."""
    roles_fit = Role.SUPERVISOR in viewer.roles and Role.TRAINEE in trainee.roles
    return roles_fit and viewer.id != trainee.id and groups.supervises(db, viewer.id, trainee.id)


def may_review(db: Connection, viewer: Person, trainee: Person) -> bool:
    return viewer.id == trainee.id or supervises(db, viewer, trainee)


def own_trainee(db: Connection, viewer: Person, person_id: int) -> Person:
    trainee = people.by_id(db, person_id)
    if trainee is None or not supervises(db, viewer, trainee):
        raise NotFoundError
    return trainee


def own_groups(db: Connection, viewer: Person) -> list[Group]:
    """By name, archived ones last."""
    supervisor = Role.SUPERVISOR in viewer.roles
    return groups.of_person(db, viewer.id, Role.SUPERVISOR) if supervisor else []


def own_group(db: Connection, viewer: Person, group_id: int) -> Group:
    for group in own_groups(db, viewer):
        if group.id == group_id:
            return group
    raise NotFoundError


def own_trainees(db: Connection, viewer: Person, group_id: int | None = None) -> list[Person]:
    """Of one of their groups, or of all. By name, leavers last."""
    if group_id:
        own_group(db, viewer, group_id)
    if Role.SUPERVISOR not in viewer.roles:
        return []
    members = people.everyone(db, among=groups.supervised_by(viewer.id, group_id))
    return [each for each in members if Role.TRAINEE in each.roles and each.id != viewer.id]


def active_trainees(db: Connection, viewer: Person, group_id: int | None = None) -> list[Person]:
    return [each for each in own_trainees(db, viewer, group_id) if each.active]


def find_trainee(school: School, viewer: Person, person_id: int) -> Person:
    with school.db.reading() as db:
        return own_trainee(db, viewer, person_id)


def find_groups(school: School, viewer: Person) -> list[Group]:
    with school.db.reading() as db:
        return own_groups(db, viewer)

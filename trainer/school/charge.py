"""Which groups and people somebody may manage: an admin all, and a supervisor their own."""

from sqlalchemy import Connection

from trainer.school import NotFoundError, RefusedError, sight
from trainer.store import groups, people
from trainer.store.groups import Group
from trainer.store.people import Person, Role
from trainer.words.language import later


def groups_of(db: Connection, actor: Person) -> list[Group]:
    return groups.every(db) if Role.ADMIN in actor.roles else sight.own_groups(db, actor)


def group(db: Connection, actor: Person, group_id: int) -> Group:
    for each in groups_of(db, actor):
        if each.id == group_id:
            return each
    raise NotFoundError


def open_group(db: Connection, actor: Person, group_id: int) -> Group:
    found = group(db, actor, group_id)
    if found.archived:
        raise RefusedError(later("This group is archived. Restore it first."))
    return found


def trainees_of(db: Connection, actor: Person) -> list[Person]:
    if Role.ADMIN in actor.roles:
        return [each for each in people.everyone(db) if Role.TRAINEE in each.roles]
    return sight.own_trainees(db, actor)


def person(db: Connection, actor: Person, person_id: int) -> Person:
    if Role.ADMIN not in actor.roles:
        return sight.own_trainee(db, actor, person_id)
    if (found := people.by_id(db, person_id)) is None:
        raise NotFoundError
    return found


def holds_account(actor: Person, holder: Person) -> bool:
    """A supervisor who could reset an account of the staff would gain its powers."""
    return Role.ADMIN in actor.roles or not holder.is_staff


def account(db: Connection, actor: Person, person_id: int, *, even_erased: bool = False) -> Person:
    """Somebody whom the actor may reset, rename, deactivate, export or erase."""
    holder = person(db, actor, person_id)
    if not holds_account(actor, holder):
        raise RefusedError(later("This person is on the staff, so an admin manages their account."))
    if holder.erased_at and not even_erased:
        raise RefusedError(later("This person has been erased."))
    return holder

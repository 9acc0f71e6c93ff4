"""Whose records a person may see."""

from trainer.store.people import Person, Role


def may_review(viewer: Person, trainee: Person) -> bool:
    supervised = Role.SUPERVISOR in viewer.roles and Role.TRAINEE in trainee.roles
    return viewer.id == trainee.id or supervised

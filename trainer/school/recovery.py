"""Letting a locked-out admin back in, for whoever can run a command on the server."""

from datetime import timedelta

from trainer.files.roster import folded
from trainer.school import RefusedError, School, access
from trainer.store import history, people, tokens
from trainer.store.people import Person, Role
from trainer.words.language import later

LINK_LASTS = timedelta(hours=1)


def recover_admin(school: School, username: str | None) -> tuple[Person, str]:
    """The admin and their one-time link. The name may be left out if there is only one."""
    with school.db.writing() as db:
        admins = [each for each in people.everyone(db) if Role.ADMIN in each.roles and each.active]
        if not admins:
            raise RefusedError(
                later("There is no admin yet. `trainer serve` prints a link that makes one.")
            )
        named = [a for a in admins if username is None or a.username == folded(username)]
        if len(named) != 1:
            raise RefusedError(
                later("Name one of the active admins: %(names)s"),
                names=", ".join(each.username for each in admins),
            )
        admin = named[0]
        access.shut_out(db, admin.id)
        history.record(db, school.now(), admin.id, "recovered", admin.id)
        return admin, tokens.new_link(db, admin.id, school.now() + LINK_LASTS)

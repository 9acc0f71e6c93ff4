"""One-time links and slips' codes, with which a person chooses a password."""

import logging
from datetime import timedelta

from sqlalchemy import Connection

from trainer.files.roster import folded
from trainer.school import NotFoundError, RefusedError, School, passwords, proofs
from trainer.school.access import has_an_app, set_password
from trainer.school.throttle import ON_THE_SERVER, Client
from trainer.store import history, people, tokens
from trainer.store.people import Person, Role
from trainer.words.language import later

LINK_LASTS = timedelta(days=7)
_log = logging.getLogger(__name__)


def needs_an_admin(school: School) -> bool:
    with school.db.reading() as db:
        return not people.active_admins(db)


def first_admin_link(school: School) -> str | None:
    """A new link, in place of any earlier one, while there is no admin."""
    with school.db.writing() as db:
        if people.active_admins(db):
            return None
        return tokens.new_link(db, None, school.now() + LINK_LASTS)


def _live_link(school: School, db: Connection, token: str) -> tokens.Link:
    link = tokens.link(db, token, school.now())
    if link is None:
        _log.warning("link or slip refused")
        raise NotFoundError
    return link


def check_code(school: School, code: str) -> str:
    """A slip's code as it was typed, fit to stand in an address."""
    token = "".join(filter(str.isalnum, code)).upper()
    try:
        link_holder(school, token)
    except NotFoundError:
        raise RefusedError(
            later("That code is mistyped, used or expired. Check it, or ask for another slip.")
        ) from None
    return token


def link_holder(school: School, token: str) -> Person | None:
    """None for the link that makes the first admin."""
    with school.db.reading() as db:
        person_id = _live_link(school, db, token).person_id
        return people.by_id(db, person_id) if person_id else None


def use_link(
    school: School,
    token: str,
    password: str,
    username: str = "",
    name: str = "",
    code: str = "",
    all_roles: bool = False,
    client: Client = ON_THE_SERVER,
) -> str:
    """Sets the password and signs the person in.

    Only the first admin gives a username and name, and may take all the roles of the staff.
    Only somebody with an app gives its code.
    """
    holder = link_holder(school, token)
    proofs.insist_on_privacy(holder, client)
    names = (holder.username, holder.name) if holder else (username, name)
    hashed = passwords.hash_of_new(password, *names)
    if holder and has_an_app(school, holder.id):
        proofs.confirm_code(school, holder.id, code, client)
    with school.db.writing() as db:
        person_id = _live_link(school, db, token).person_id
        if person_id is None:
            tokens.cancel_links(db, None)
            roles = sorted(set(Role) - {Role.TRAINEE}) if all_roles else [Role.ADMIN]
            person_id = people.add(db, folded(username), name, roles, school.now())
            history.record(db, school.now(), person_id, "roles", person_id, before=[], after=roles)
        return set_password(school, db, person_id, hashed, client)

"""Getting in and out: passwords, sign-ins and one-time links."""

import unicodedata
from datetime import timedelta
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import Connection

from trainer.school import NotFoundError, RefusedError, School
from trainer.store import history, people, tokens
from trainer.store.people import Person, Role
from trainer.words.language import later

SIGN_IN_LASTS = timedelta(hours=12)
LINK_LASTS = timedelta(days=7)
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def folded(username: str) -> str:
    return unicodedata.normalize("NFKC", username).strip().casefold()


def _normal(password: str) -> str:
    """Phones and laptops do not all encode `ñ` in the same way."""
    return unicodedata.normalize("NFKC", password)


@cache
def _decoy_hash() -> str:
    return _HASHER.hash("")


def _verified_hash(school: School, person_id: int | None, password: str) -> str | None:
    """Takes as long for an unknown name as for a wrong password, and holds no lock meanwhile."""
    with school.db.reading() as db:
        known = people.password_hash(db, person_id) if person_id else None
    try:
        _HASHER.verify(known or _decoy_hash(), _normal(password))
    except VerificationError:
        return None
    return known


def admit(school: School, db: Connection, person_id: int) -> str:
    now = school.now()
    return tokens.open_sign_in(db, person_id, now, now + SIGN_IN_LASTS)


def sign_in(school: School, username: str, password: str) -> str:
    with school.db.reading() as db:
        person_id = people.id_of(db, folded(username))
    verified = _verified_hash(school, person_id, password)
    if person_id and verified:
        with school.db.writing() as db:
            if people.password_hash(db, person_id) == verified:
                return admit(school, db, person_id)
    raise RefusedError(later("That username and password do not match."))


def identify(school: School, token: str) -> Person | None:
    with school.db.reading() as db:
        return tokens.signed_in(db, token, school.now())


def sign_out(school: School, token: str) -> None:
    with school.db.writing() as db:
        tokens.end_sign_in(db, token)


def sign_ins_of(school: School, person_id: int, token: str) -> list[tokens.SignIn]:
    with school.db.reading() as db:
        return tokens.sign_ins_of(db, person_id, token, school.now())


def revoke(school: School, person_id: int, only: int | None = None) -> None:
    with school.db.writing() as db:
        tokens.end_sign_ins(db, person_id, only)


def change_password(school: School, person: Person, current: str, new: str) -> str:
    """Ends every sign-in of the person's, and gives a new one."""
    if not _verified_hash(school, person.id, current):
        raise RefusedError(later("That is not your current password."))
    hashed = _HASHER.hash(_normal(new))
    with school.db.writing() as db:
        return _set_password(school, db, person.id, hashed)


def _set_password(school: School, db: Connection, person_id: int, hashed: str) -> str:
    people.change(db, person_id, password_hash=hashed)
    tokens.cancel_links(db, person_id)
    tokens.end_sign_ins(db, person_id)
    return admit(school, db, person_id)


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
        raise NotFoundError
    return link


def check_code(school: School, code: str) -> str:
    """A slip's code as it was typed, fit to stand in an address."""
    token = "".join(filter(str.isalnum, code)).upper()
    with school.db.reading() as db:
        if tokens.link(db, token, school.now()):
            return token
    message = later("That code is mistyped, used or expired. Check it, or ask for another slip.")
    raise RefusedError(message)


def link_holder(school: School, token: str) -> Person | None:
    """None for the link that makes the first admin."""
    with school.db.reading() as db:
        person_id = _live_link(school, db, token).person_id
        return people.by_id(db, person_id) if person_id else None


def use_link(school: School, token: str, password: str, username: str = "", name: str = "") -> str:
    """Sets the password and signs the person in. Only the first admin gives a username and name."""
    hashed = _HASHER.hash(_normal(password))
    with school.db.writing() as db:
        person_id = _live_link(school, db, token).person_id
        if person_id is None:
            tokens.cancel_links(db, None)
            person_id = people.add(db, folded(username), name, [Role.ADMIN], school.now())
            held = {"before": [], "after": [Role.ADMIN]}
            history.record(db, school.now(), person_id, "roles", person_id, **held)
        return _set_password(school, db, person_id, hashed)

"""Getting in and out: passwords and sign-ins."""

import logging
from datetime import timedelta

from msgspec import Struct
from sqlalchemy import Connection

from trainer.files.roster import folded
from trainer.school import NotFoundError, RefusedError, School, lifetimes, passwords, proofs
from trainer.school.throttle import ON_THE_SERVER, Client, know_browser
from trainer.store import credentials, people, tokens
from trainer.store.people import Person
from trainer.store.tokens import Kind
from trainer.words.language import later

_HALFWAY_LASTS = timedelta(minutes=5)
_log = logging.getLogger(__name__)


class Entry(Struct, frozen=True):
    token: str
    needs_code: bool = False  # if so, the token opens nothing but `finish_sign_in`


def existing(db: Connection, person_id: int) -> Person:
    found = people.by_id(db, person_id)
    if found is None:
        raise NotFoundError
    return found


def admit(
    school: School,
    db: Connection,
    person_id: int,
    client: Client = ON_THE_SERVER,
    kind: Kind = Kind.PASSWORD,
) -> str:
    now = school.now()
    know_browser(school, db, person_id, client)
    _log.info("signed in: person=%s kind=%s", person_id, kind)
    until = lifetimes.first_end(existing(db, person_id), now)
    return tokens.open_sign_in(db, person_id, kind, now, until)


def _account_named(school: School, username: str, client: Client) -> int | str:
    """Over plain HTTP a name of the staff is as nobody's, so that the reply tells nothing."""
    name = folded(username)
    with school.db.reading() as db:
        person_id = people.id_of(db, name) if name.isprintable() else None
        if person_id is None:
            return name
        person = existing(db, person_id)
    try:
        proofs.insist_on_privacy(person, client)
    except proofs.NotPrivateError:
        return name
    return person_id


def sign_in(school: School, username: str, password: str, client: Client) -> Entry:
    account = _account_named(school, username, client)
    verified = proofs.verified_hash(school, account, password, client)
    if verified and isinstance(account, int):
        with school.db.writing() as db:
            if people.password_hash(db, account) == verified:
                if not credentials.app_seed(db, account):
                    return Entry(admit(school, db, account, client))
                now = school.now()
                token = tokens.open_sign_in(db, account, Kind.HALFWAY, now, now + _HALFWAY_LASTS)
                return Entry(token, needs_code=True)
    raise RefusedError(later("That username and password do not match."))


def halfway_person(school: School, token: str) -> int | None:
    """Who has given their password, and has yet to give their app's code."""
    with school.db.reading() as db:
        return tokens.halfway(db, token, school.now())


def finish_sign_in(school: School, token: str, code: str, client: Client) -> str:
    if (person_id := halfway_person(school, token)) is None:
        raise NotFoundError
    proofs.insist_on_privacy(None, client)
    proofs.confirm_code(school, person_id, code, client)
    with school.db.writing() as db:
        if tokens.end_sign_in(db, token) is None:
            raise NotFoundError
        return admit(school, db, person_id, client)


def identify(school: School, token: str) -> tokens.Visit | None:
    with school.db.reading() as db:
        return tokens.signed_in(db, token, school.now())


def sign_out(school: School, token: str) -> None:
    with school.db.writing() as db:
        if person_id := tokens.end_sign_in(db, token):
            _log.info("signed out: person=%s", person_id)


def sign_ins_of(school: School, person_id: int, token: str) -> list[tokens.SignIn]:
    with school.db.reading() as db:
        return tokens.sign_ins_of(db, person_id, token, school.now())


def revoke(school: School, actor: Person, person_id: int, only: int | None = None) -> None:
    with school.db.writing() as db:
        tokens.end_sign_ins(db, person_id, only)
    _log.info("sign-ins ended: person=%s which=%s by=%s", person_id, only or "all", actor.id)


def revoke_all_but(school: School, visit: tokens.Visit) -> None:
    with school.db.writing() as db:
        tokens.end_other_sign_ins(db, visit.id)
    _log.warning("everybody signed out: by=%s", visit.person.id)


def shut_out(db: Connection, person_id: int) -> None:
    """Nothing that let them in before does now. A new link or slip will."""
    people.change(db, person_id, password_hash=None)
    tokens.cancel_links(db, person_id)
    tokens.end_sign_ins(db, person_id)
    credentials.clear_tries_of(db, person_id)
    credentials.forget_browsers(db, person_id)
    credentials.remove_app(db, person_id)


def change_password(school: School, person: Person, current: str, new: str, client: Client) -> str:
    """Ends every sign-in of the person's, and gives a new one."""
    verified = proofs.confirm_password(school, person, current, client)
    hashed = passwords.hash_of_new(new, person.username, person.name)
    with school.db.writing() as db:
        if people.password_hash(db, person.id) != verified:
            raise RefusedError(later("That is not your current password."))
        return set_password(school, db, person.id, hashed, client)


def set_password(
    school: School, db: Connection, person_id: int, hashed: str, client: Client
) -> str:
    people.change(db, person_id, password_hash=hashed)
    tokens.cancel_links(db, person_id)
    tokens.end_sign_ins(db, person_id)
    credentials.clear_tries_of(db, person_id)
    _log.info("password set: person=%s", person_id)
    return admit(school, db, person_id, client)


def has_an_app(school: School, person_id: int) -> bool:
    with school.db.reading() as db:
        return credentials.app_seed(db, person_id) is not None

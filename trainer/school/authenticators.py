"""The staff's second factor: an app that shows time-based codes."""

import logging

from msgspec import Struct
from sqlalchemy import Connection

from trainer.school import RefusedError, School, access, charge, proofs
from trainer.school.throttle import Client
from trainer.store import credentials, history, people, tokens
from trainer.store.people import Person
from trainer.words.language import later

_log = logging.getLogger(__name__)


class Standing(Struct, frozen=True):
    is_required: bool
    staff_without: list[Person]


def standing(school: School) -> Standing:
    with school.db.snapshot() as db:
        have_one = credentials.people_with_an_app(db)
        staff = [each for each in people.everyone(db) if each.is_staff and each.active]
        return Standing(
            credentials.app_is_required(db), [each for each in staff if each.id not in have_one]
        )


def _sign_in_afresh(
    school: School, db: Connection, person_id: int, verified: str, client: Client
) -> str:
    if people.password_hash(db, person_id) != verified:
        raise RefusedError(later("That is not your current password."))
    tokens.end_sign_ins(db, person_id)
    return access.admit(school, db, person_id, client)


def set_up(
    school: School, person: Person, seed: str, code: str, password: str, client: Client
) -> str:
    """Ends every sign-in of the person's, and gives a new one."""
    verified = proofs.confirm_password(school, person, password, client)
    if (step := proofs.step_of(seed, code, school.now())) is None:
        raise RefusedError(
            later("That code is wrong. Check that the phone and this computer agree on the time.")
        )
    with school.db.writing() as db:
        if credentials.app_seed(db, person.id):
            raise RefusedError(later("You have an authenticator app already."))
        credentials.add_app(db, person.id, seed, step, school.now())
        history.record(db, school.now(), person.id, "app-added", person.id)
        _log.info("authenticator added: person=%s", person.id)
        return _sign_in_afresh(school, db, person.id, verified, client)


def remove(school: School, person: Person, code: str, password: str, client: Client) -> str:
    """Ends every sign-in of the person's, and gives a new one."""
    verified = proofs.confirm_password(school, person, password, client)
    proofs.confirm_code(school, person.id, code, client)
    with school.db.writing() as db:
        credentials.remove_app(db, person.id)
        history.record(db, school.now(), person.id, "app-removed", person.id)
        _log.warning("authenticator removed: person=%s", person.id)
        return _sign_in_afresh(school, db, person.id, verified, client)


def reset(school: School, admin: Person, person_id: int) -> None:
    """For somebody who has lost their phone, which may itself be signed in."""
    if person_id == admin.id:
        raise RefusedError(later("Change your own authenticator app on your account page."))
    with school.db.writing() as db:
        if credentials.remove_app(db, charge.account(db, admin, person_id).id):
            tokens.end_sign_ins(db, person_id)
            credentials.clear_tries_of(db, person_id)
            history.record(db, school.now(), admin.id, "app-reset", person_id)
            _log.warning("authenticator reset: person=%s by=%s", person_id, admin.id)


def require(school: School, admin: Person, required: bool) -> None:
    with school.db.writing() as db:
        if required and not credentials.app_seed(db, admin.id):
            raise RefusedError(later("Set up your own authenticator app first."))
        if required != credentials.app_is_required(db):
            credentials.require_app(db, required)
            kind = "app-required" if required else "app-optional"
            history.record(db, school.now(), admin.id, kind)
            _log.warning("authenticator rule changed: required=%s by=%s", required, admin.id)

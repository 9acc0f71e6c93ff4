"""Checking a password or an authenticator app's code, within the bound on guesses."""

import logging
from datetime import datetime
from hmac import compare_digest

from pyotp import TOTP

from trainer.school import RefusedError, School, passwords, throttle
from trainer.school.throttle import Client
from trainer.store import credentials, people
from trainer.store.people import Person
from trainer.words.language import later

WRONG_CODE = later("That code is wrong or has been used. Type the next one that your app shows.")
_log = logging.getLogger(__name__)


class NotPrivateError(RefusedError):
    def __init__(self) -> None:
        super().__init__(
            later(
                "This connection is not encrypted, so staff passwords are not accepted over it. "
                "Do this on the computer that runs Dealer Trainer."
            )
        )


def may_use_password(person: Person | None, client: Client) -> bool:
    """None is the first admin, who does not exist yet."""
    return client.is_private or (person is not None and not person.is_staff)


def insist_on_privacy(person: Person | None, client: Client) -> None:
    if not may_use_password(person, client):
        _log.warning("staff password refused over plain HTTP: person=%s", person and person.id)
        raise NotPrivateError


def verified_hash(school: School, account: int | str, password: str, client: Client) -> str | None:
    """The stored hash, if this is the account's password. No lock is held while it is hashed."""
    lane = throttle.count_a_try(school, account, "password", client)
    person_id = account if isinstance(account, int) else None
    with school.db.reading() as db:
        stored = people.password_hash(db, person_id) if person_id else None
    if not passwords.matches(stored, password):
        _log.warning("wrong password: person=%s", person_id)
        return None
    with school.db.writing() as db:
        credentials.clear_lane(db, lane)
    return stored


def confirm_password(school: School, person: Person, password: str, client: Client) -> str:
    """Of somebody who is signed in. Gives the stored hash."""
    insist_on_privacy(person, client)
    if stored := verified_hash(school, person.id, password, client):
        return stored
    raise RefusedError(later("That is not your current password."))


def step_of(seed: str, typed: str, now: datetime) -> int | None:
    """The half minute whose code this is. A clock that is one step out is forgiven."""
    app, code = TOTP(seed), "".join(typed.split()).encode()
    current = app.timecode(now)
    near = (current + 1, current, current - 1)
    return next((n for n in near if compare_digest(app.generate_otp(n).encode(), code)), None)


def confirm_code(school: School, person_id: int, typed: str, client: Client) -> None:
    lane = throttle.count_a_try(school, person_id, "code", client)
    with school.db.writing() as db:
        seed = credentials.app_seed(db, person_id)
        step = step_of(seed, typed, school.now()) if seed else None
        if step is None or not credentials.spend_step(db, person_id, step):
            _log.warning("wrong authenticator code: person=%s", person_id)
            raise RefusedError(WRONG_CODE)
        credentials.clear_lane(db, lane)

"""A bound on guesses, by account and never by address, since a classroom shares one.

Each browser that a person has signed in from has a count of its own. So whoever guesses from
elsewhere, however long, does not shut them out.
"""

import logging
from datetime import timedelta
from math import ceil
from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection

from trainer.school import RefusedError, School
from trainer.store import credentials, tokens
from trainer.words.language import Language

FREE_TRIES = 5
_WAITS = [timedelta(minutes=n) for n in (1, 2, 4, 5)]
_FORGOTTEN_AFTER = timedelta(days=1)
_MOST_BROWSERS = 20
_log = logging.getLogger(__name__)


class Client(Struct, frozen=True):
    """Where a request comes from."""

    is_private: bool  # nobody on a network could have read it
    browser: str | None = None  # a random token that the browser keeps


ON_THE_SERVER = Client(is_private=True)


class ThrottledError(RefusedError):
    def __init__(self, wait: timedelta) -> None:
        super().__init__("Too many tries.")
        self.seconds = ceil(wait.total_seconds())

    def explain(self, lang: Language) -> str:
        return lang.count(
            "Too many wrong tries. Wait %(n)s minute, or use a browser that you have used before.",
            "Too many wrong tries. Wait %(n)s minutes, or use a browser that you have used before.",
            ceil(self.seconds / 60),
        )


def _lane(db: Connection, account: int | str, secret: str, client: Client) -> str:
    place = "private" if client.is_private else "network"
    if isinstance(account, str):
        # It may be a password typed in the wrong box, so too little is kept to recover it.
        return tokens.hashed(f"name {tokens.hashed(account)[:5]} {place}")
    if client.browser and credentials.knows_browser(db, account, tokens.hashed(client.browser)):
        place = f"{place} {client.browser}"
    return tokens.hashed(f"{secret} {account} {place}")


def count_a_try(
    school: School, account: int | str, secret: Literal["password", "code"], client: Client
) -> str:
    """Counted before it is judged, so that parallel guesses gain nothing. Gives the lane to clear.

    `account` is a person's id, or a name that is nobody's. A try during a wait does not prolong it.
    """
    now, person_id = school.now(), account if isinstance(account, int) else None
    with school.db.writing() as db:
        credentials.clear_tries_before(db, now - _FORGOTTEN_AFTER)
        lane = _lane(db, account, secret, client)
        count, last_at = credentials.tries(db, lane) or (0, now)
        if count >= FREE_TRIES:
            wait = last_at + _WAITS[min(count - FREE_TRIES, len(_WAITS) - 1)] - now
            if wait > timedelta():
                _log.warning("throttled: secret=%s person=%s", secret, person_id)
                raise ThrottledError(wait)
        credentials.set_tries(db, lane, person_id, count + 1, now)
    return lane


def know_browser(school: School, db: Connection, person_id: int, client: Client) -> None:
    if client.browser:
        token_hash = tokens.hashed(client.browser)
        credentials.add_browser(db, person_id, token_hash, school.now(), _MOST_BROWSERS)

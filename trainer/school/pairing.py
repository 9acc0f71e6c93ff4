"""Signing a staff phone in with a code from the laptop, so that no password crosses the Wi-Fi."""

import logging
from datetime import timedelta

from trainer.school import RefusedError, School, access
from trainer.store import tokens
from trainer.store.people import Person
from trainer.words.language import later

CODE_LASTS = timedelta(minutes=5)
_NO_SUCH_CODE = later("That code is mistyped, used or expired. Check it, or make another.")
_log = logging.getLogger(__name__)


def new_code(school: School, visit: tokens.Visit) -> str:
    """In place of any earlier one of this sign-in's."""
    with school.db.writing() as db:
        code = tokens.new_pairing(db, visit.id, school.now() + CODE_LASTS)
    _log.info("pairing code made: person=%s", visit.person.id)
    return code


def holder(school: School, code: str) -> Person:
    with school.db.reading() as db:
        if person_id := tokens.pairing(db, code, school.now()):
            return access.existing(db, person_id)
    _log.warning("pairing code refused")
    raise RefusedError(_NO_SUCH_CODE)


def pair(school: School, code: str) -> str:
    person = holder(school, code)  # first, so that a guess takes no lock
    with school.db.writing() as db:
        if not tokens.spend_pairing(db, code):
            raise RefusedError(_NO_SUCH_CODE)
        return access.admit(school, db, person.id, kind=tokens.Kind.PAIRED)

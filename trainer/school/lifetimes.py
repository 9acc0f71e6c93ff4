"""How long a sign-in lasts."""

from datetime import datetime, timedelta

from msgspec import Struct

from trainer.school import School
from trainer.store import tokens
from trainer.store.people import Person


class Limits(Struct, frozen=True):
    idle: timedelta
    absolute: timedelta


TRAINEE = Limits(timedelta(hours=2), timedelta(hours=12))
STAFF = Limits(timedelta(hours=1), timedelta(hours=10))
# An exam's clock and a live table do not wait while somebody signs in again.
AGAINST_THE_CLOCK = Limits(timedelta(hours=4), timedelta(hours=24))
_LEAST_GAIN = timedelta(minutes=5)


def _limits_of(person: Person) -> Limits:
    return STAFF if person.is_staff else TRAINEE


def first_end(person: Person, now: datetime) -> datetime:
    return now + _limits_of(person).idle


def keep_alive(school: School, visit: tokens.Visit, against_the_clock: bool) -> None:
    """The person has done something. Writes once in five minutes at most, and reads nothing."""
    limits = AGAINST_THE_CLOCK if against_the_clock else _limits_of(visit.person)
    until = min(school.now() + limits.idle, visit.created_at + limits.absolute)
    if until - visit.expires_at >= _LEAST_GAIN:
        with school.db.writing() as db:
            tokens.prolong(db, visit.id, until)

"""Accuracy and pace over time, in periods of the casino's calendar."""

from collections.abc import Callable
from datetime import date, timedelta
from itertools import pairwise
from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection

from trainer.school import School
from trainer.school.days import start_of
from trainer.school.review.scope import Filters, scope_of
from trainer.store import figures
from trainer.store.people import Person
from trainer.store.scores import Tally
from trainer.store.selection import Selection

Unit = Literal["day", "week", "month", "year"]
_DAY, _SHORTEST, _MOST_PERIODS = timedelta(days=1), timedelta(days=13), 36
# The day on which the next period begins.
_NEXT: dict[Unit, Callable[[date], date]] = {
    "day": lambda day: day + _DAY,
    "week": lambda day: day + _DAY * (7 - day.weekday()),
    "month": lambda day: (day.replace(day=1) + _DAY * 31).replace(day=1),
    "year": lambda day: date(day.year + 1, 1, 1),
}


class Period(Struct, frozen=True):
    first: date
    last: date
    tally: Tally


class Trend(Struct, frozen=True):
    unit: Unit
    periods: list[Period]  # none where there are no answers


def _divided(first: date, last: date) -> tuple[Unit, list[date]]:
    """By the finest unit that fits on a chart. The first and last periods may be cut short."""
    for unit, following in _NEXT.items():
        bounds = [first]
        while bounds[-1] <= last and (len(bounds) <= _MOST_PERIODS or unit == "year"):
            bounds.append(min(following(bounds[-1]), last + _DAY))
        if bounds[-1] > last:
            break
    return unit, bounds


def trend_in(school: School, db: Connection, chosen: Selection, filters: Filters) -> Trend:
    if (earliest := figures.first_answered(db, chosen)) is None:
        return Trend("day", [])
    zone = school.zone
    began = earliest.astimezone(zone).date()
    last = min(filters.last or date.max, max(began, school.local_now().date()))
    unit, bounds = _divided(max(filters.first or date.min, min(began, last - _SHORTEST)), last)
    tallies = figures.by_period(db, chosen, [start_of(day, zone) for day in bounds])
    spans = zip(pairwise(bounds), tallies, strict=True)
    return Trend(unit, [Period(first, after - _DAY, tally) for (first, after), tally in spans])


def trend(school: School, viewer: Person, filters: Filters) -> Trend:
    with school.db.snapshot() as db:
        return trend_in(school, db, scope_of(school, db, viewer, filters).chosen, filters)

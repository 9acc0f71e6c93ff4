"""The casino's days."""

from datetime import date, datetime, time, tzinfo


def start_of(day: date, zone: tzinfo) -> datetime:
    return datetime.combine(day, time.min, zone)

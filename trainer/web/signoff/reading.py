"""What is typed into the sign-off forms."""

import re
from datetime import date
from decimal import Decimal

from flask import request

from trainer.school import RefusedError
from trainer.web.visitor import lang
from trainer.words.language import later

_HOURS = re.compile(r"(?:(\d{1,2}):([0-5]\d)|(\d{1,2}(?:[.,]\d{1,2})?|[.,]\d{1,2})) ?h?", re.ASCII)
_YEARS = range(2000, 2200)


def minutes_in(typed: str) -> int | None:
    """From hours as 2, 1.5, 1,5 or 1:30. None if it is none of these."""
    found = _HOURS.fullmatch(typed.strip().lower() or "0")
    if found is None:
        return None
    hours, minutes, decimal = found.groups()
    return (
        round(Decimal(decimal.replace(",", ".")) * 60)
        if decimal
        else int(hours) * 60 + int(minutes)
    )


def as_typed(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    return f"{hours}:{rest:02}" if rest else str(hours or "")


def day_asked(name: str) -> date | None:
    if not (typed := request.args.get(name)):
        return None
    try:
        if (day := date.fromisoformat(typed)).year in _YEARS:
            return day
    except ValueError:
        pass
    raise RefusedError(later("That is not a date. Write it like 2030-01-31."))


def too_long(longest: int) -> str:
    return lang().say("Use %(n)s characters at most.", n=longest)

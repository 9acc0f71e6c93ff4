"""What is typed into the sign-off forms."""

import re
from decimal import Decimal

_HOURS = re.compile(r"(?:(\d{1,2}):([0-5]\d)|(\d{1,2}(?:[.,]\d{1,2})?|[.,]\d{1,2})) ?h?", re.ASCII)
PASSED = {"pass": True, "fail": False}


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

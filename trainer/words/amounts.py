"""Read an amount as a person types it, in either language."""

import re
from decimal import Decimal

_AMOUNT = re.compile(
    r"""
    (?P<whole> [1-9][0-9]{0,2} (?P<group>[.,\s]) [0-9]{3} (?:(?P=group)[0-9]{3}){0,2}
             | [0-9]{0,12} )
    (?: (?!(?P=group)) [.,] (?P<cents>[0-9]{1,2}) )?
    """,
    re.VERBOSE,
)


def read_amount(typed: str) -> Decimal | None:
    """A separator before one or two final digits is decimal, and one before three groups.

    Anything else gives None, so that the person is asked again rather than misread.
    """
    match = _AMOUNT.fullmatch(typed.strip().strip("$€").strip())
    if not match or not match[0]:
        return None
    return Decimal(re.sub(r"\D", "", match["whole"]) + "." + (match["cents"] or "0"))

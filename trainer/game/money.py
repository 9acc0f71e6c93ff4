"""Exact amounts: a table's limits, odds, and chips."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Literal

from msgspec import Struct

ZERO = Decimal(0)
Rounding = Literal["down", "up"]


class Limits(Struct, frozen=True):
    """A limit that is unknown is not checked."""

    min: Decimal | None = None
    max: Decimal | None = None
    chip: Decimal | None = None
    jackpot_stake: Decimal | None = None


def at_odds(stake: Decimal, odds: str) -> Decimal:
    wins, against = odds.split(":")
    return stake * int(wins) / int(against)


def in_whole_chips(amount: Decimal, chip: Decimal | None, rounding: Rounding) -> Decimal:
    chip = chip or Decimal("0.01")
    chips, odd = divmod(amount, chip)
    return (chips + (odd > 0 and rounding == "up")) * chip


def stack(amount: Decimal, chips: Iterable[Decimal]) -> list[tuple[Decimal, int]]:
    """The amount as (chip, how many), largest chip first."""
    piles = []
    for chip in sorted(chips, reverse=True):
        count, amount = divmod(amount, chip)
        if count:
            piles.append((chip, int(count)))
    return piles


def chips_for(amount: Decimal, chip: Decimal) -> int:
    """How many of this chip the amount buys."""
    return int(amount // chip)


def exact(amount: Decimal) -> str:
    """The spelling that files and JSON carry, such as `37.50`."""
    return f"{amount + ZERO:.2f}"

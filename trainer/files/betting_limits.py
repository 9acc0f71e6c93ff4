"""The `[table]` section, which situations and rulebooks share, and whether it suits the rack."""

from collections.abc import Iterator
from decimal import Decimal
from math import gcd

from msgspec.structs import replace

from trainer.files.faults import Words
from trainer.files.toml import Section
from trainer.game.money import Limits, in_whole_chips
from trainer.words.language import later

MOST_CHIPS = 12
_TALLEST_BET = 1000


def read_limits(section: Section, defaults: Limits) -> Limits:
    section.allow_only(Limits.__struct_fields__)
    limits = replace(defaults, **{key: section.amount(key) for key in section})
    if limits.min and limits.max and limits.min > limits.max:
        message = later("`min` (%(least)s) is above `max` (%(most)s).")
        raise section.fault(message, least=limits.min, most=limits.max)
    return limits


def suited_to(chips: tuple[Decimal, ...], limits: Limits) -> Limits:
    """With the rack's smallest chip, and the jackpot stake raised to what such chips make."""
    chip = min(chips)
    stake = limits.jackpot_stake and in_whole_chips(limits.jackpot_stake, chip, "up")
    return replace(limits, chip=chip, jackpot_stake=stake)


def table_faults(limits: Limits, chips: tuple[Decimal, ...]) -> Iterator[tuple[str, Words]]:
    """What makes a house's table unplayable, each with the limit at fault, or `chips`."""
    if not 0 < len(chips) <= MOST_CHIPS:
        yield "chips", (later("A rack has 1 to %(most)s kinds of chip."), {"most": MOST_CHIPS})
        return
    smallest, largest = min(chips), max(chips)
    if limits.chip != smallest:
        yield "chip", (later("The smallest chip in the rack is %(chip)s."), {"chip": smallest})
    # Payments are rounded to the smallest chip, which would be wrong if others paid in between.
    if odd := [chip for chip in chips if chip % smallest]:
        message = later(
            "A chip of %(odd)s cannot be changed into chips of %(chip)s. "
            "Add the chip or coin that odd amounts are paid with, such as %(unit)s."
        )
        unit = Decimal(gcd(*(int(chip * 100) for chip in chips))) / 100
        yield "chips", (message, {"odd": odd[0], "chip": smallest, "unit": unit})
    for key in ("min", "max", "jackpot_stake"):
        if (amount := getattr(limits, key)) and amount % smallest:
            message = later("The chips cannot make %(amount)s: the smallest is %(chip)s.")
            yield key, (message, {"amount": amount, "chip": smallest})
    if limits.min and limits.max and limits.min > limits.max:
        yield "min", (later("The minimum is above the maximum."), {})
    if limits.max and limits.max > largest * _TALLEST_BET:
        message = later("The maximum would take over %(most)s of the largest chip, %(chip)s.")
        yield "max", (message, {"most": _TALLEST_BET, "chip": largest})

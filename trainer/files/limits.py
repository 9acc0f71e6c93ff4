"""The `[table]` section, which situations and rulebooks share."""

from msgspec.structs import replace

from trainer.files.toml import Section
from trainer.game.money import Limits
from trainer.words.language import later


def read_limits(section: Section, defaults: Limits) -> Limits:
    section.allow_only(Limits.__struct_fields__)
    limits = replace(defaults, **{key: section.amount(key) for key in section})
    if limits.min and limits.max and limits.min > limits.max:
        message = later("`min` (%(least)s) is above `max` (%(most)s).")
        raise section.fault(message, least=limits.min, most=limits.max)
    return limits

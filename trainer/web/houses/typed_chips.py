"""A rack as it is typed. A comma or a space may end a chip, or lie within one: `2,50`, `2 500`."""

import re
from collections.abc import Iterator
from decimal import Decimal

from trainer.files.betting_limits import MOST_CHIPS
from trainer.files.toml import MAX_AMOUNT
from trainer.web.houses.entries import Entries
from trainer.web.visitor import lang
from trainer.words.amounts import read_amount
from trainer.words.language import later

Chips = tuple[Decimal, ...]
_LONGEST = 200
_USUAL_DIGITS = ("1", "2", "5", "25", "75", "125")


def _chip(word: str) -> Decimal | None:
    """`050` and `000` are the ends of other amounts."""
    chip = None if re.match(r"0\d", word) else read_amount(word)
    return chip if chip and chip <= MAX_AMOUNT else None


def _usual_chip(word: str) -> Decimal | None:
    """Casinos have chips of 2.50 and 2,500, but none of 1.50 or 25,100."""
    chip = _chip(word)
    return chip if chip and f"{chip:f}".replace(".", "").strip("0") in _USUAL_DIGITS else None


def _cuts(parts: list[str]) -> Iterator[Chips]:
    """Each part is a chip, or makes a usual one with the next."""
    if not parts:
        yield ()
        return
    if alone := _chip(parts[0]):
        yield from ((alone, *rest) for rest in _cuts(parts[1:]))
    if parts[1:] and (joined := _usual_chip(",".join(parts[:2]))):
        yield from ((joined, *rest) for rest in _cuts(parts[2:]))


def _is_in_order(chips: Chips) -> bool:
    return tuple(sorted(set(chips))) in (chips, chips[::-1])


def _readings(word: str, among_others: bool, saved: Chips) -> set[Chips]:
    """Where spaces part the chips, the comma of a usual chip is its own."""
    one, parts = _chip(word), word.split(",")
    if one and (one in saved or (among_others and _usual_chip(word))):
        return {(one,)}
    lists = filter(_is_in_order, _cuts(parts)) if len(parts) <= 2 * MOST_CHIPS else ()
    return {*lists, *([(one,)] if one else [])}


def _spaced_thousands(words: list[str]) -> Iterator[tuple[str, set[Chips]]]:
    """In `100 2 500` the 2 is out of order, as it would be at the head of 2500."""
    for before, head, tail in zip(words, words[1:], words[2:], strict=False):
        last, small, large = _chip(before), _chip(head), _chip(tail)
        one = _usual_chip(f"{head} {tail}")
        if last and small and large and one and last > small:
            yield f"{head} {tail}", {(one,), (small, large)}


def _ask_which(entries: Entries, typed: str, readings: set[Chips]) -> None:
    fewest, *_, most = (
        " ".join(lang().show(chip) if chip % 1 else f"{chip:.0f}" for chip in chips)
        for chips in sorted(readings, key=lambda chips: (len(chips), chips))
    )
    message = later(
        "It is unclear where each chip ends in “%(typed)s”. Type “%(one)s” or “%(other)s”."
    )
    if most == typed:
        most = most.replace(" ", "; ")
    entries.refuse("chips", message, typed=typed, one=fewest, other=most)


def read_chips(entries: Entries, saved: Chips) -> Chips:
    """What can be read in two ways is asked again."""
    typed = entries.text("chips", " ".join(map(lang().show, saved)), _LONGEST)[:_LONGEST]
    for pair, readings in _spaced_thousands(typed.split()):
        _ask_which(entries, pair, readings)
    words = [word for each in typed.replace(";", " ").split() if (word := each.strip(","))]
    chips: set[Decimal] = set()
    for word in words:
        readings = _readings(word, len(words) > 1, saved)
        if len(readings) == 1:
            chips.update(*readings)
        elif readings:
            _ask_which(entries, word, readings)
        else:
            message = later("“%(typed)s” is not a chip. Put spaces between values: 1 5 25 100.")
            entries.refuse("chips", message, typed=word[:20])
    return tuple(sorted(chips))

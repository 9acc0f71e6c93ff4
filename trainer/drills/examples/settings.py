"""A situation that shows what a setting changes."""

from collections.abc import Iterator
from decimal import Decimal

from msgspec import Struct

from trainer.drills.changes.contrast import (
    Answers,
    answers_in,
    but_for,
    like_the_first,
    one_reading,
)
from trainer.drills.changes.probes import PROBES
from trainer.drills.sets.standalone import Asked
from trainer.game.irregularities import UNSET
from trainer.game.rulebook import Rulebook
from trainer.game.settings import applies, contradictions, listed_values

_TRIES = 100
_MOST_OTHERS = 2


class Reading(Struct, frozen=True):
    value: object
    answers: Answers


class Example(Struct, frozen=True):
    setting: str
    question: Asked
    readings: tuple[Reading, ...]  # the house's own first; no two have the same answers


def example(book: Rulebook, setting_name: str) -> Example | None:
    """Always the same one. None where no other value would change any round in this house."""
    if not applies(setting_name, book.settings):
        return None
    book = one_reading(book)
    others = _other_houses(book, setting_name)
    value = getattr(book.settings, setting_name)
    # Only a house that has a remedy is asked for it.
    for question in _situations(others[0] if value == UNSET else book, setting_name, others):
        own = Reading(value, like_the_first(question.accepted))
        if value == UNSET:
            own = Reading(value, answers_in(book, question, setting_name))
        readings = {own.answers: own}
        for other in others:
            if answers := answers_in(other, question, setting_name):
                readings.setdefault(
                    answers, Reading(getattr(other.settings, setting_name), answers)
                )
        if len(readings) > 1:
            return Example(setting_name, question, tuple(readings.values())[: 1 + _MOST_OTHERS])
    return None


def _other_houses(book: Rulebook, name: str) -> list[Rulebook]:
    """Nearest value first. One that needs a second change too is used only if there is no other."""
    own, values = getattr(book.settings, name), list(listed_values(name))
    if own in values and not isinstance(own, Decimal):
        values = sorted(values, key=lambda value: abs(values.index(value) - values.index(own)))
    others = [but_for(book, name, value) for value in values if value != own]
    return [other for other in others if not any(contradictions(other.settings))] or others


def _situations(book: Rulebook, name: str, others: list[Rulebook]) -> Iterator[Asked]:
    for probe in PROBES.get(name, ()):
        for seed in range(0 if probe.novel else _TRIES):
            yield from probe.questions(book, others[seed % len(others)], seed)

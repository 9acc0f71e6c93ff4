"""Rulebook files: the shipped houses, and a house's own."""

import re
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any, get_args

from msgspec.structs import replace

from trainer.drills import DRILLS
from trainer.files.limits import read_limits
from trainer.files.toml import BadFileError, Section, spelled, words_of
from trainer.files.wording import RULEBOOKS, clause_texts, read_text
from trainer.game.money import Limits
from trainer.game.rulebook import Basis, Rulebook, Text
from trainer.game.settings import NAMES, Settings, contradictions, listed_values
from trainer.words.language import later

HOUSES = ("progressive", "european", "double-eleven", "american")
DEFAULT_HOUSE = HOUSES[0]
_BASES: tuple[Basis, ...] = get_args(Basis)
_KEYS = ("id", "version", "name", "summary", "chips", "table", "pace", "letter", "clauses", *_BASES)
_LIMITS = Limits(Decimal(5), Decimal(1000), Decimal("0.50"), Decimal(10))
_CHIPS = tuple(map(Decimal, ("0.50", "1", "2.50", "5", "25", "100", "500", "1000")))


@cache
def shipped(house: str) -> Rulebook:
    return read_rulebook(RULEBOOKS / f"{house}.toml")


def read_rulebook(path: Path) -> Rulebook:
    file = Section.of_file(path)
    file.allow_only(_KEYS)
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,39}", file.text("id")):
        message = later(
            "`%(key)s` must be up to 40 small letters, digits or hyphens, not %(value)s."
        )
        raise file.unfit(message, "id")
    if not 0 < file.whole("version") < 10**6:
        raise file.unfit(later("`%(key)s` must be a version from 1 up, not %(value)s."), "version")
    settings, basis = _settings(file)
    letter = _values(file.section("letter"))
    return Rulebook(
        id=file.text("id"),
        version=file.whole("version"),
        name=read_text(file.section("name")),
        summary=read_text(file.section("summary")) if "summary" in file else Text("", ""),
        limits=read_limits(file.section("table"), _LIMITS),
        chips=_chips(file),
        settings=settings,
        basis=basis,
        letter=replace(settings, **{k: v for k, v in letter.items() if basis[k] == "assumed"}),
        clauses=clause_texts(settings, file.section("clauses")),
        pace=_pace(file.section("pace")),
    )


def _settings(file: Section) -> tuple[Settings, dict[str, Basis]]:
    """A setting that the file leaves out takes its default, as an assumption."""
    values: dict[str, Any] = {}
    basis: dict[str, Basis] = dict.fromkeys(NAMES, "assumed")
    for source in _BASES:
        section = file.section(source)
        for name, value in _values(section).items():
            if name in values:
                raise section.fault(later("`%(key)s` is given twice."), key=name)
            values[name], basis[name] = value, source
    settings = Settings(**values)
    for contradiction in contradictions(settings):
        raise BadFileError(file.path, (), words_of(contradiction))
    return settings, basis


def _values(section: Section) -> dict[str, Any]:
    section.allow_only(NAMES)
    return {name: _value(section, name) for name in section}


def _value(section: Section, name: str) -> object:
    given, listed = section.raw(name), listed_values(name)
    given = given.strip().lower() if isinstance(given, str) else given
    if isinstance(listed[0], Decimal):
        amount = section.amount(name)
        if name.endswith("_percent") and amount > 100:
            raise section.unfit(later("`%(key)s` must be 100 at most, not %(value)s."), name)
        return amount
    if name == "double_on" and given != "any":
        if isinstance(given, list) and all(type(n) is int and 2 <= n <= 21 for n in given):
            return tuple(sorted(set(given)))
        message = later('`%(key)s` must be "any" or a list of totals from 2 to 21, not %(value)s.')
        raise section.unfit(message, name)
    if any(type(given) is type(value) and given == value for value in listed):
        return given
    message = later("`%(key)s` must be one of %(known)s, not %(value)s.")
    raise section.unfit(message, name, known=", ".join(map(spelled, listed)))


def _pace(section: Section) -> dict[str, int]:
    section.allow_only(["other", *DRILLS])
    for skill in section:
        if not 0 < section.whole(skill) <= 60:
            raise section.unfit(later("`%(key)s` must be 1 to 60 seconds, not %(value)s."), skill)
    return {"other": 4} | {skill: section.whole(skill) for skill in section}


def _chips(file: Section) -> tuple[Decimal, ...]:
    if "chips" not in file:
        return _CHIPS
    given = file.raw("chips")
    if not isinstance(given, list) or not given:
        raise file.unfit(later("`%(key)s` must be a list of amounts, not %(value)s."), "chips")
    return tuple(sorted({file.as_amount("chips", chip) for chip in given}))

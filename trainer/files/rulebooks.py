"""Rulebook files: the shipped houses, and a house's own."""

import re
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any, get_args

from msgspec.structs import replace

from trainer.drills import DRILLS
from trainer.files.betting_limits import read_limits, suited_to, table_faults
from trainer.files.clause_wording import RULEBOOKS, clause_texts, read_reworded, read_text
from trainer.files.faults import BadFileError, Words, words_of
from trainer.files.toml import Section, spelled
from trainer.game.money import Limits
from trainer.game.rulebook import Basis, Rulebook, Text
from trainer.game.settings import DOUBLING_TOTALS, NAMES, Settings, contradictions, listed_values
from trainer.words.language import later

HOUSES = ("progressive", "european", "double-eleven", "american")
DEFAULT_HOUSE = HOUSES[0]
LONGEST_NAME, LONGEST_SUMMARY, SLOWEST_PACE = 60, 200, 60
_BASES: tuple[Basis, ...] = get_args(Basis)
_KEYS = ("id", "version", "name", "summary", "chips", "table", "pace", "letter", "clauses", *_BASES)
_LIMITS = Limits(Decimal(5), Decimal(1000), Decimal("0.50"), Decimal(10))
_CHIPS = tuple(map(Decimal, ("0.50", "1", "2.50", "5", "25", "100", "500", "1000")))


@cache
def shipped(house: str) -> Rulebook:
    return read_rulebook(RULEBOOKS / f"{house}.toml")


def read_rulebook(path: Path) -> Rulebook:
    return rulebook_in(Section.of_file(path))


def rulebook_in(file: Section) -> Rulebook:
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
    reworded = read_reworded(file.section("clauses"))
    limits, chips = _table(file)
    return Rulebook(
        id=file.text("id"),
        version=file.whole("version"),
        name=_name(file.section("name")),
        summary=(
            read_text(file.section("summary"), LONGEST_SUMMARY)
            if "summary" in file
            else Text("", "")
        ),
        limits=limits,
        chips=chips,
        settings=settings,
        basis=basis,
        letter=replace(settings, **{k: v for k, v in letter.items() if basis[k] == "assumed"}),
        clauses=clause_texts(settings, reworded),
        pace=_pace(file.section("pace")),
        reworded=reworded,
    )


def _name(section: Section) -> Text:
    name = read_text(section, LONGEST_NAME)
    if not (name.en.strip() and name.es.strip()):
        raise section.fault(later("The house needs a name."))
    return name


def _table(file: Section) -> tuple[Limits, tuple[Decimal, ...]]:
    """What the file leaves out is made to suit what it gives."""
    section = file.section("table")
    chip = section.amount("chip") if "chip" in section else _CHIPS[0]
    usual = (chip, *(each for each in _CHIPS if each > chip and not each % chip))
    chips = _chips(file) if "chips" in file else usual
    limits = read_limits(section, suited_to(chips, _LIMITS))
    for key, (message, values) in table_faults(limits, chips):
        place: Words = later("in `%(key)s`"), {"key": key if key == "chips" else f"table.{key}"}
        raise BadFileError(file.path, (place,), (message, values))
    return limits, chips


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
        if is_over_the_pool(name, amount):
            raise section.unfit(later("`%(key)s` must be 100 at most, not %(value)s."), name)
        return amount
    if name == "double_on" and given != "any":
        if isinstance(given, list) and all(type(n) is int and n in DOUBLING_TOTALS for n in given):
            return tuple(sorted(set(given)))
        message = later('`%(key)s` must be "any" or a list of totals from 2 to 21, not %(value)s.')
        raise section.unfit(message, name)
    if any(type(given) is type(value) and given == value for value in listed):
        return given
    message = later("`%(key)s` must be one of %(known)s, not %(value)s.")
    raise section.unfit(message, name, known=", ".join(map(spelled, listed)))


def is_over_the_pool(name: str, amount: Decimal) -> bool:
    return name.endswith("_percent") and amount > 100


def _pace(section: Section) -> dict[str, int]:
    section.allow_only(["other", *DRILLS])
    for skill in section:
        if not 0 < section.whole(skill) <= SLOWEST_PACE:
            raise section.unfit(later("`%(key)s` must be 1 to 60 seconds, not %(value)s."), skill)
    return {"other": 4} | {skill: section.whole(skill) for skill in section}


def _chips(file: Section) -> tuple[Decimal, ...]:
    given = file.raw("chips")
    if not isinstance(given, list) or not given:
        raise file.unfit(later("`%(key)s` must be a list of amounts, not %(value)s."), "chips")
    return tuple(sorted({file.as_amount("chips", chip) for chip in given}))

"""Settings in a form: their plain choices, and what the pit boss chose."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Literal

from flask import request
from msgspec import Struct
from msgspec.structs import replace

from trainer.files.clause_wording import stock_phrase, stock_sentence
from trainer.files.rulebook_drafts import BY_WEIGHT, Draft
from trainer.files.rulebooks import is_over_the_pool
from trainer.game.settings import (
    DOUBLING_TOTALS,
    NAMES,
    Settings,
    can_be_set,
    contradictions,
    listed_values,
)
from trainer.web.houses.entries import Entries
from trainer.web.visitor import lang
from trainer.words.language import later
from trainer.words.settings import CONTRADICTIONS, SHORT_VALUES

Kind = Literal["fixed", "amount", "totals", "list", "sentences"]
MAIN_RULES = BY_WEIGHT[: BY_WEIGHT.index("odd_amounts") + 1]  # those that decide most rounds
_TOTALS = "totals"


class Row(Struct, frozen=True):
    name: str
    kind: Kind
    choices: list[tuple[str, str]]
    sentence: str
    basis: str
    ticked: bool


def told(name: str, rules: Settings) -> str:
    """The setting's value, in plain words."""
    if phrase := stock_phrase(getattr(rules, name)):
        return phrase[lang().code].capitalize() + "."
    return stock_sentence(name, rules)[lang().code]


def read_settings(entries: Entries, draft: Draft, names: Sequence[str]) -> tuple[Draft, list[Row]]:
    """The draft as the form would have it, and the rows to show.

    Both sides of a contradiction are shown, so that either can be changed on the spot.
    """
    before, ticked = draft.book, request.form.getlist("confirm")
    values = {name: _read(entries, name, getattr(before.settings, name)) for name in NAMES}
    chosen = {name: values[name] for name in NAMES if entries.altered(name) or name in ticked}
    draft = draft.confirming(chosen)
    rules, shown = draft.book.settings, [*names, *chosen]
    for note in contradictions(rules):
        for name in (str(note.values["setting"]), str(note.values["other"])):
            entries.refuse(name, CONTRADICTIONS[note.code])
            shown.append(name)
    for name in NAMES:
        if not can_be_set(name, rules):
            entries.errors.pop(name, None)
    bases = draft.book.basis | {
        name: before.basis[name] if can_be_set(name, before.settings) else "assumed"
        for name in chosen
        if not entries.altered(name)
    }
    return draft, [
        Row(
            name, _kind(name), _choices(name, rules), told(name, rules), bases[name], name in ticked
        )
        for name in dict.fromkeys(shown)
        if can_be_set(name, rules)
    ]


def _kind(name: str) -> Kind:
    values = listed_values(name)
    if len(values) == 1:
        return "fixed"
    if isinstance(values[0], Decimal):
        return "amount"
    if name == "double_on":
        return "totals"
    is_count = len(values) > 3 and type(values[-1]) is int
    return "list" if is_count or name == "blackjack_pays" else "sentences"


def _choices(name: str, rules: Settings) -> list[tuple[str, str]]:
    def label(value: object) -> str:
        if _kind(name) == "list":
            return lang().say(SHORT_VALUES[value]) if value in SHORT_VALUES else str(value)
        return told(name, replace(rules, **{name: value}))

    values = ("any", ()) if name == "double_on" else listed_values(name)
    return [(_token(value), label(value)) for value in values]


def _token(value: object) -> str:
    if isinstance(value, tuple):
        return " ".join(map(str, (_TOTALS, *value))) if value else "none"
    return str(value).lower()


def _read(entries: Entries, name: str, saved: object) -> object:
    """A value that cannot be read is refused, and stays as it was."""
    if isinstance(saved, Decimal):
        amount = entries.amount(name, saved)
        if amount and is_over_the_pool(name, amount):
            entries.refuse(name, later("A prize cannot be more than the whole pool."))
        return amount or saved
    if name == "double_on" and request.form.get(name) == _TOTALS:
        totals = tuple(n for n in DOUBLING_TOTALS if str(n) in request.form.getlist(_TOTALS))
        entries.read(name, _token(saved), _token(totals) if totals else _TOTALS)
        if not totals:
            entries.refuse(name, later("Tick at least one total."))
        return totals if totals and entries.altered(name) else saved
    known = {_token(value): value for value in (*listed_values(name), saved)}
    if (token := entries.read(name, _token(saved))) not in known:
        entries.refuse(name, later("Choose one of these."))
    return known.get(token, saved)

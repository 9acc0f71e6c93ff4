"""The builder's forms, read into changes to a layout."""

import re
import secrets
from decimal import Decimal
from itertools import count, takewhile
from random import Random
from typing import Literal, cast

from flask import abort, request
from msgspec.structs import replace

from trainer.files.situations import MAX_NAME, WORDS, backer_named
from trainer.files.toml import MAX_AMOUNT
from trainer.game.events import BANK, Word
from trainer.game.money import Limits
from trainer.game.rulebook import Rulebook, Text
from trainer.play.builder import autofill, edits
from trainer.play.builder.layout import Layout, Slot, own_limits, usual_ritual
from trainer.play.simulated import some_pool
from trainer.play.situation import Asked, Backer, ScriptedBox, ScriptedRitual
from trainer.play.step_names import tidy as step_name
from trainer.school import RefusedError
from trainer.school.situations.editing import Edit
from trainer.school.situations.shelf import MAX_REQUESTS
from trainer.store.situations import Caption
from trainer.web.form_input import tidy
from trainer.words.amounts import read_amount
from trainer.words.language import later

_MOST_CUTS = 10


def _typed(name: str) -> str:
    return tidy(request.form.get(name))


def _rng() -> Random:
    return Random(secrets.randbits(64))


def _whole(name: str, least: int, most: int) -> int:
    """Not typed by anybody, so a wrong one means a page that is out of date."""
    number = request.form.get(name, type=int)
    return number if number is not None and least <= number <= most else abort(400)


def _round(layout: Layout) -> int:
    return _whole("round", 1, len(layout.rounds))


def _amount(name: str, *, zero: bool = False) -> Decimal | None:
    if not (typed := _typed(name)):
        return None
    amount = read_amount(typed)
    if amount is None or amount > MAX_AMOUNT or not (amount or zero):
        message = later("“%(typed)s” is not an amount. Type one above 0, like 25 or 37.50.")
        raise RefusedError(message, typed=typed[:20])
    return amount


def _cover(name: str) -> Decimal | None:
    return _amount(name, zero=True) or None


def _wholes(name: str) -> list[int]:
    typed = _typed(name)
    words = re.findall(r"[^\s,;]+", typed)
    if len(words) > _MOST_CUTS or not all(re.fullmatch(r"[0-9]{1,3}", word) for word in words):
        message = later("“%(typed)s” must be whole numbers, %(n)s at most, with spaces between.")
        raise RefusedError(message, typed=typed[:20], n=_MOST_CUTS)
    return [int(word) for word in words]


def _slot(kind: Literal["card", "request"], layout: Layout, book: Rulebook) -> Slot:
    seat = _whole("seat", BANK, book.settings.seats)
    return Slot(kind, _round(layout), seat, _whole("index", 0, 2 * MAX_REQUESTS))


def _card(layout: Layout, book: Rulebook) -> Layout:
    card = autofill.some_card(layout, book, _typed("rank"), _typed("suit"), _rng())
    return edits.with_card(layout, _slot("card", layout, book), card or abort(400))


def _request(layout: Layout, book: Rulebook) -> Layout:
    word = _typed("word")
    if word == "double-for":
        if (amount := _amount("amount")) is None:
            raise RefusedError(later("Type the amount of the double."))
        asked: Asked | None = Asked("double", amount)
    elif word in WORDS:
        asked = Asked(cast(Word, word))
    else:
        asked = None if word == "none" else abort(400)
    return edits.with_request(layout, _slot("request", layout, book), asked)


def _backers(bet: Decimal) -> tuple[Backer, ...]:
    backers = []
    for n in takewhile(lambda n: f"who-{n}" in request.form, count()):
        typed, stake, insurance = _typed(f"who-{n}"), _amount(f"bet-{n}"), _cover(f"insurance-{n}")
        if not (typed or stake or insurance):
            continue
        if (who := backer_named(typed)) is None:
            message = later("Give each backer a seat number, or a name of up to %(n)s letters.")
            raise RefusedError(message, n=MAX_NAME)
        backers.append(Backer(who, stake or bet, insurance, f"objects-{n}" not in request.form))
    return tuple(backers)


def _bets(layout: Layout, book: Rulebook) -> Layout:
    number, bet = _round(layout), _amount("bet")
    if bet is None:
        raise RefusedError(later("Put a bet on the box first."))
    flags = {name: name in request.form for name in ("even_money", "jackpot", "absent", "spoken")}
    box = ScriptedBox(
        _whole("seat", 1, book.settings.seats),
        bet,
        insurance=_cover("insurance"),
        split_insurance=_cover("split_insurance"),
        behind=_backers(bet),
        late_bet=_amount("late_bet", zero=True),
    )
    metered = any(laid.pool is not None for laid in layout.rounds[:number])
    if flags["jackpot"] and book.settings.jackpot and not metered:
        layout = layout.with_round(number, pool=some_pool(layout.limits_under(book), _rng()))
    return edits.with_bets(layout, number, replace(box, **flags))


def _ritual(book: Rulebook) -> ScriptedRitual | None:
    if "ritual" not in request.form:
        return None
    usual = usual_ritual(book)
    cuts, marker = tuple(_wholes("cuts")) or usual.cuts, _wholes("marker") or [usual.marker]
    if marker[1:]:
        raise RefusedError(later("The last-round card has one place: give one number."))
    return ScriptedRitual(cuts, marker[0], frozenset(_wholes("decline")))


def _table(layout: Layout, book: Rulebook) -> Layout:
    typed = replace(layout, limits=Limits(*map(_amount, Limits.__struct_fields__)))
    limits = typed.limits_under(book)
    if limits.min and limits.max and limits.min > limits.max:
        raise RefusedError(later("The minimum must not be above the maximum."))
    layout = replace(layout, limits=own_limits(limits, book), ritual=_ritual(book))
    pool, new_dealer = _amount("pool", zero=True), "new_dealer" in request.form
    return layout.with_round(_round(layout), pool=pool, new_dealer=new_dealer)


def _tick(layout: Layout, book: Rulebook) -> Layout:
    name = step_name(request.form.get("step", "")[:100])
    return edits.with_tick(layout, _round(layout), name, "ticked" in request.form)


EDITS: dict[str, Edit] = {
    "bets": _bets,
    "card": _card,
    "request": _request,
    "table": _table,
    "tick": _tick,
    "empty-seat": lambda old, _: edits.without_box(old, _round(old), _whole("seat", 1, 99)),
    "finish": lambda old, book: autofill.finished(old, book, _round(old), _rng()),
    "add-round": lambda old, _: edits.with_another_round(old),
    "remove-round": lambda old, _: edits.without_round(old, _round(old)),
    "drop-lost-ticks": lambda old, _: old,  # any change does that
}


def caption() -> Caption:
    return Caption(
        *(Text(_typed(f"{part}-en"), _typed(f"{part}-es")) for part in ("title", "note"))
    )

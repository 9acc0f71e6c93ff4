"""The builder. Its script sends each change, and gets the whole bench back."""

from collections.abc import Sequence

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from trainer.game.cards import RANKS
from trainer.play.builder.layout import usual_ritual
from trainer.school.situations import editing, sheets, shelf
from trainer.store.people import Role
from trainer.web.felt import View
from trainer.web.form_token import once
from trainer.web.situations import forms
from trainer.web.visitor import from_the_table, open_to, school, spoken
from trainer.words import situations as words

pages = Blueprint("builder", __name__, url_prefix="/desk/situations/<id:situation_id>")


def _bench(
    situation_id: int, dropped: Sequence[editing.Dropped] = (), overtaken: bool = False
) -> str:
    asked_for = request.args.get("round", type=int)
    sheet = sheets.sheet(school(), situation_id, asked_for)
    # What was being edited is closed if play no longer reaches its round.
    in_place = asked_for == sheet.number and not sheet.stored.retired
    seat, step = (
        request.args.get(name, type=int) if in_place else None for name in ("seat", "step")
    )
    seats = range(1, sheet.book.settings.seats + 1)
    editable = {n: line for n, line in enumerate(sheet.lines) if line.step.slot}
    return render_template(
        "situations/bench.html" if from_the_table() else "situations/builder.html",
        sheet=sheet,
        seat=seat if seat in seats else None,
        changing=editable.get(step) if step is not None else None,
        view=View(set() if sheet.stored.retired else set(map(str, seats)), set(), set(), []),
        dropped=dropped,
        overtaken=overtaken,
        usual_ritual=usual_ritual(sheet.book),
        wanted=spoken(words.wanted),
        trouble=spoken(words.trouble),
        as_typed=spoken(words.as_typed),
        told=spoken(words.told),
        REQUESTS=words.REQUESTS,
        RANKS=RANKS,
        most=shelf,
    )


@pages.get("")
@open_to(Role.PIT_BOSS)
def page(situation_id: int) -> ResponseReturnValue:
    return _bench(situation_id)


@pages.post("")
@open_to(Role.PIT_BOSS)
def change(situation_id: int) -> ResponseReturnValue:
    what, revision = request.form.get("do", ""), request.form.get("revision", 0, type=int)
    key = once() if "once" in request.form else None
    dropped: list[editing.Dropped] = []
    try:
        if what == "undo":
            editing.undo(school(), situation_id, revision, key)
        elif what == "caption":
            editing.caption(school(), situation_id, revision, forms.caption(), key)
        else:
            edit = forms.EDITS.get(what) or abort(400)
            dropped = editing.lay(school(), situation_id, revision, edit, key)
    except editing.OvertakenError:
        if not (key and editing.is_made(school(), situation_id, key)):
            return _bench(situation_id, overtaken=True), 409
    return _bench(situation_id, dropped)

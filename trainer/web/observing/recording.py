"""The observer's page: it sends taps, and is sent what to show."""

from io import BytesIO
from typing import Annotated, Any

import msgspec
from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask import get_template_attribute as macro
from flask.typing import ResponseReturnValue

from trainer.files.logs import write_log
from trainer.files.tables import MIMETYPES
from trainer.school import RefusedError
from trainer.school.observing import ending, recordings, tapping
from trainer.school.observing.offers import CardSlot
from trainer.school.observing.recordings import Standing
from trainer.store.people import Role
from trainer.web.downloads import download
from trainer.web.felt import View
from trainer.web.observing import wording
from trainer.web.observing.for_templates import FOR_TEMPLATES
from trainer.web.visitor import lang, me, open_to, school, takes_up_to
from trainer.words.rows import told

pages = Blueprint("recording", __name__, url_prefix="/floor/audits/observe/<id:observation_id>")
pages.record_once(lambda state: state.app.jinja_env.globals.update(observing=FOR_TEMPLATES))
_TAPS = msgspec.json.Decoder(
    Annotated[list[tapping.Tap], msgspec.Meta(max_length=tapping.MOST_AT_ONCE)]
)
_PARTS = ("table", "offers", "news", "found", "ending")


def _slot(slot: CardSlot) -> dict[str, object]:
    return {
        "rows": [wording.cells_of(row) for row in slot.rows],
        "label": told(lang(), slot.rows[:1]),
        "suitMatters": slot.suit_matters,
    }


def _shown(now: Standing) -> dict[str, Any]:
    """For the script."""
    observation, sight = now.observation, now.sight
    shown = {
        "count": observation.taps,
        "round": sight.round if sight else now.latest[0].round,
        "ended": observation.ended,
        "cards": [_slot(each) for each in sight.offers.cards] if sight else [],
        "latest": [
            {"token": tap.token, "kind": tap.kind, "label": wording.tap_told(lang(), now.book, tap)}
            for tap in reversed(now.latest)
            if tap.number
        ],
        "parts": {},
    }
    if sight:
        view = View({str(n) for n in range(len(sight.scene.seats) + 1)}, set(), set(), [])
        shown["parts"] = {
            n: macro("observing/parts.html", n)(sight, now.book, view) for n in _PARTS
        }
    return shown


@pages.get("")
@open_to(Role.SUPERVISOR)
def page(observation_id: int) -> ResponseReturnValue:
    now = recordings.look(school(), me(), observation_id)
    quick = now.observation.mode == "quick"
    return render_template(
        f"observing/{now.observation.mode}.html",
        observation=now.observation,
        book=now.book,
        shown=msgspec.json.encode(_shown(now), enc_hook=str).decode(),
        most_at_once=tapping.MOST_AT_ONCE,
        clauses=recordings.clauses_in_order(school(), me(), now.book) if quick else (),
    )


@pages.post("/taps")
@open_to(Role.SUPERVISOR)
@takes_up_to(512 * 1024)
def taps(observation_id: int) -> ResponseReturnValue:
    try:
        sent = _TAPS.decode(request.form.get("taps", "[]"))
    except msgspec.DecodeError:
        abort(422)
    receipt = tapping.take(school(), me(), observation_id, sent)
    reply = {"taken": receipt.taken, "shown": _shown(receipt.standing)}
    if stop := receipt.stop:
        said = lang().say(stop.message, **stop.values)
        reply["stop"] = {"kind": stop.kind, "said": said, "row": stop.row}
    return msgspec.json.encode(reply, enc_hook=str), {"Content-Type": "application/json"}


def _back_to_the_page(observation_id: int, refusal: RefusedError) -> ResponseReturnValue:
    flash(refusal.explain(lang()))
    return redirect(url_for(".page", observation_id=observation_id), 303)


@pages.post("/end")
@open_to(Role.SUPERVISOR)
def end(observation_id: int) -> ResponseReturnValue:
    seen, keep = request.form.get("seen", -1, type=int), request.form.get("unfinished") == "keep"
    try:
        audit_id = ending.end(school(), me(), observation_id, seen, keep)
    except RefusedError as refusal:
        return _back_to_the_page(observation_id, refusal)
    return redirect(url_for("audits.one", audit_id=audit_id), 303)


@pages.post("/discard")
@open_to(Role.SUPERVISOR)
def discard(observation_id: int) -> ResponseReturnValue:
    try:
        ending.discard(school(), me(), observation_id, request.form.get("seen", -1, type=int))
    except RefusedError as refusal:
        return _back_to_the_page(observation_id, refusal)
    return redirect(url_for("observer.lobby"), 303)


@pages.get("/log")
@open_to(Role.SUPERVISOR)
def log_file(observation_id: int) -> ResponseReturnValue:
    write_log(file := BytesIO(), "csv", lang(), ending.log_of(school(), me(), observation_id))
    return download(file.getvalue(), f"recording-{observation_id}.csv", MIMETYPES["csv"])

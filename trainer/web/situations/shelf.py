"""The list of situations, the ways to begin one, and export, copy and retirement."""

import secrets
from random import Random

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.files.faults import BadFileError
from trainer.files.toml import MAX_FILE_BYTES
from trainer.play.builder.layout import Layout
from trainer.school import RefusedError
from trainer.school.situations import exchange, readiness, shelf, starting
from trainer.store.people import Role
from trainer.store.situations import Caption
from trainer.web.downloads import download
from trainer.web.form_input import is_id
from trainer.web.form_token import once
from trainer.web.visitor import lang, me, open_to, school, takes_up_to
from trainer.words.language import later

pages = Blueprint("situations", __name__, url_prefix="/desk/situations")
_LONGEST_KEY = 32  # that the column holds


def _form_key() -> str | None:
    return once()[:_LONGEST_KEY] if "once" in request.form else None


def _open(situation_id: int) -> ResponseReturnValue:
    return redirect(url_for("builder.page", situation_id=situation_id), 303)


def _listing(problem: RefusedError | BadFileError | None = None) -> ResponseReturnValue:
    retired = "retired" in request.args
    skills = (drill.skill for book in school().books.values() for drill in starting.drills_of(book))
    page = render_template(
        "situations/list.html",
        entries=readiness.entries(school(), retired),
        retired=retired,
        skills=list(dict.fromkeys(skills)),
        largest_file=MAX_FILE_BYTES,
        house=request.form.get("house") or school().book_of(me()).id,
        problem=problem and problem.explain(lang()),
    )
    return page, 400 if problem else 200


@pages.get("")
@open_to(Role.PIT_BOSS)
def listing() -> ResponseReturnValue:
    return _listing()


@pages.post("")
@open_to(Role.PIT_BOSS)
def begin() -> ResponseReturnValue:
    house, skill, key = request.form["house"], request.form.get("skill"), _form_key()
    if not skill:
        return _open(shelf.begin(school(), me(), house, Layout(), Caption(), key))
    try:
        rng = Random(secrets.randbits(64))
        return _open(starting.from_drill(school(), me(), house, skill, rng, key))
    except RefusedError as refusal:
        return _listing(refusal)


@pages.post("/import")
@open_to(Role.PIT_BOSS)
@takes_up_to(2 * MAX_FILE_BYTES)
def upload() -> ResponseReturnValue:
    file, house = request.files.get("file"), request.form.get("under")
    if not file or not file.filename:
        return _listing(RefusedError(later("Choose a situation file first.")))
    try:
        name, content = file.filename[-100:], file.read()
        return _open(exchange.import_file(school(), me(), name, content, house, _form_key()))
    except (RefusedError, BadFileError) as problem:
        return _listing(problem)


@pages.route("/from", methods=["GET", "POST"])
@open_to(Role.PIT_BOSS)
def from_replay() -> ResponseReturnValue:
    sitting, number = (request.args.get(name, 0, type=int) for name in ("sitting", "number"))
    if not (is_id(sitting) and is_id(number)):
        abort(404)
    if request.method == "POST":
        return _open(starting.from_replay(school(), me(), sitting, number, _form_key()))
    offer = starting.offer(school(), me(), sitting, number)
    return render_template("situations/offer.html", offer=offer)


@pages.get("/<id:situation_id>/export")
@open_to(Role.PIT_BOSS)
def export(situation_id: int) -> ResponseReturnValue:
    stored = shelf.one(school(), situation_id)
    name = f"{stored.house}-{situation_id}-{stored.caption.title[lang().code]}".strip("-")
    return download(exchange.export_file(school(), stored), f"{name}.toml", "application/toml")


@pages.post("/<id:situation_id>/copy")
@open_to(Role.PIT_BOSS)
def copy(situation_id: int) -> ResponseReturnValue:
    return _open(shelf.copy(school(), me(), situation_id, request.form.get("house"), _form_key()))


@pages.post("/<id:situation_id>/retire")
@open_to(Role.PIT_BOSS)
def retire(situation_id: int) -> ResponseReturnValue:
    shelf.set_retired(school(), me(), situation_id, retired=True)
    flash(lang().say("The situation is retired. You can restore it from the retired ones."))
    return redirect(url_for(".listing"), 303)


@pages.post("/<id:situation_id>/restore")
@open_to(Role.PIT_BOSS)
def restore(situation_id: int) -> ResponseReturnValue:
    shelf.set_retired(school(), me(), situation_id, retired=False)
    return _open(situation_id)

"""The first set-up: from a shipped house to the casino's own, in two pages."""

from flask import Blueprint, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from trainer.files.rulebook_drafts import Draft
from trainer.files.rulebooks import HOUSES, shipped
from trainer.school.rules import casino
from trainer.store.people import Role
from trainer.web.houses import fields
from trainer.web.houses.entries import Entries
from trainer.web.houses.settings import MAIN_RULES, read_settings
from trainer.web.visitor import me, open_to, school

pages = Blueprint("set_up", __name__, url_prefix="/desk/houses/set-up")


@pages.get("")
@open_to(Role.PIT_BOSS)
def start() -> ResponseReturnValue:
    return render_template("houses/start.html", books=list(map(shipped, HOUSES)))


@pages.post("")
@open_to(Role.PIT_BOSS)
def skip() -> ResponseReturnValue:
    casino.skip_set_up(school())
    return redirect(url_for("houses.index"), 303)


@pages.route("/<house>", methods=["GET", "POST"])
@open_to(Role.PIT_BOSS)
def details(house: str) -> ResponseReturnValue:
    if house not in HOUSES:
        abort(404)
    entries, origin, now = Entries(), shipped(house), school().casino
    name, zone = fields.read_new_name(entries), entries.read("zone", now.zone or "")
    book = replace(fields.read_table(entries, origin), name=name, summary=fields.NO_TEXT, version=1)
    draft, rows = read_settings(entries, Draft(book), MAIN_RULES)
    if entries.to_save:
        with entries.trying():
            made = casino.set_up(school(), me(), draft, house, zone or None, entries.revision)
            own = school().version(made).id
            return redirect(url_for("drafts.published", house=own, version_id=made), 303)
    return entries.page("set_up", origin=origin, chips=book.chips, rows=rows, revision=now.revision)

"""The list of houses: copy, import, export and compare them, and choose the casino's own."""

from pathlib import Path

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.files.rulebook_comparison import compare
from trainer.files.rulebook_export import exported
from trainer.files.rulebooks import rulebook_in
from trainer.files.toml import MAX_FILE_BYTES, Section
from trainer.game.rulebook import Rulebook
from trainer.school import RefusedError
from trainer.school.rules import casino, drafting
from trainer.store.people import Role
from trainer.web.downloads import download
from trainer.web.form_input import id_or_zero
from trainer.web.houses.entries import Entries
from trainer.web.houses.fields import read_new_name
from trainer.web.visitor import lang, open_to, school, takes_up_to
from trainer.words.language import later

pages = Blueprint("houses", __name__, url_prefix="/desk/houses")


def _to_the_draft(house: str) -> ResponseReturnValue:
    return redirect(url_for("drafts.overview", house=house), 303)


def _version_asked(key: str, otherwise: int) -> int:
    return id_or_zero(request.values.get(key, otherwise, type=int))


@pages.route("", methods=["GET", "POST"])
@open_to(Role.PIT_BOSS)
def index() -> ResponseReturnValue:
    entries, now = Entries(), school().casino
    default = entries.read("default", school().default_house)
    zone = entries.read("zone", now.zone or "")

    def is_hidden(house: str) -> bool:
        key, saved = f"shown-{house}", "" if house in now.hidden else "on"
        # A box that is not ticked is not sent.
        given = request.form.get(key, "") if f"was-{key}" in request.form else None
        return not entries.read(key, saved, given)

    hidden = list(filter(is_hidden, school().books))
    if entries.to_save:
        with entries.trying():
            casino.choose(school(), default, zone or None, hidden, entries.revision)
            flash(lang().say("Saved."))
            return redirect(url_for(".index"), 303)
    own = {each.house.id: each for each in drafting.everything(school())}
    return entries.page("index", own=own, school=school())


@pages.route("/copy", methods=["GET", "POST"])
@open_to(Role.PIT_BOSS)
def copy() -> ResponseReturnValue:
    entries = Entries()
    origin = _version_asked("version", school().version_ids[school().default_house])
    name = read_new_name(entries)
    if entries.to_save:
        with entries.trying():
            return _to_the_draft(drafting.copy(school(), origin, name))
    return entries.page("copy", origin=origin, versions=school().versions())


@pages.get("/compare")
@open_to(Role.PIT_BOSS)
def comparison() -> ResponseReturnValue:
    current = school().version_ids
    new = _version_asked("new", current[school().default_house])
    old = _version_asked("old", next(each for each in current.values() if each != new))
    found = compare(school().version(old), school().version(new))
    return render_template(
        "houses/compare.html", old=old, new=new, found=found, versions=school().versions()
    )


@pages.get("/versions/<id:version_id>.toml")
@open_to(Role.PIT_BOSS)
def export(version_id: int) -> ResponseReturnValue:
    book = school().version(version_id)
    return download(exported(book), f"{book.id}-{book.version}.toml", "application/toml")


@pages.route("/import", methods=["GET", "POST"])
@open_to(Role.PIT_BOSS)
@takes_up_to(4 * MAX_FILE_BYTES)
def import_file() -> ResponseReturnValue:
    """A file whose house is here already comes back in the form, for the pit boss to decide."""
    entries, book, way = Entries(), None, request.form.get("way")
    name = read_new_name(entries) if way == "new" else None
    if request.method == "POST":
        with entries.trying():
            book = _uploaded()
            if way == "replace":
                drafting.replace_draft(school(), book, entries.revision)
                return _to_the_draft(book.id)
            if not entries.errors:
                return _to_the_draft(drafting.bring_in(school(), book, name))
    entries.read("name", "")
    ours = next((e for e in drafting.everything(school()) if book and e.house.id == book.id), None)
    return entries.page(
        "import",
        book=book,
        text=book and exported(book).decode(),
        ours=ours,
        found=compare(ours.book, book) if ours and book else None,
        most_kb=MAX_FILE_BYTES // 1024,
    )


def _uploaded() -> Rulebook:
    if file := request.files.get("file"):
        name, content = (file.filename or "")[-80:], file.read(MAX_FILE_BYTES + 1)
    elif text := request.form.get("text"):
        name, content = "rules.toml", text.encode()
    else:
        raise RefusedError(later("Choose a rulebook file."))
    return rulebook_in(Section.of_bytes(Path(name), content))

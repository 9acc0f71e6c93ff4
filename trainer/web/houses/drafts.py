"""One of the casino's own houses: change its draft, page by page, and publish it."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.files.clause_wording import settings_of, stock_placeholders
from trainer.files.rulebook_comparison import compare
from trainer.files.rulebook_drafts import Draft, stock_wording
from trainer.game.clauses import Clause
from trainer.school.rules import drafting
from trainer.school.rules.consequences import exams_outdated_by, replaced_with_other_answers
from trainer.school.rules.drafting import Editing
from trainer.store.people import Role
from trainer.web.houses import fields
from trainer.web.houses.entries import Entries
from trainer.web.houses.settings import read_settings
from trainer.web.visitor import lang, me, open_to, school

pages = Blueprint("drafts", __name__, url_prefix="/desk/houses/own/<house>")


def saved_or_shown(
    entries: Entries,
    editing: Editing,
    draft: Draft,
    template: str,
    onward: str = "",
    **context: object,
) -> ResponseReturnValue:
    """A save leads to the draft's review, unless it is given somewhere else to go `onward`."""
    if entries.to_save:
        with entries.trying():
            drafting.change(school(), editing.house.id, entries.revision, draft)
            return redirect(onward or url_for("drafts.overview", house=editing.house.id), 303)
    return entries.page(template, editing=editing, **context)


@pages.route("", methods=["GET", "POST"])
@open_to(Role.PIT_BOSS)
def overview(house: str) -> ResponseReturnValue:
    """Posting publishes the draft as it was shown."""
    entries = Entries()
    if entries.to_save:
        with entries.trying():
            version_id = drafting.publish(school(), me(), house, entries.revision, _current())
            return redirect(url_for(".published", house=house, version_id=version_id), 303)
    return _overview(entries, house)


def _current() -> int | None:
    return request.form.get("current", type=int)


def _overview(entries: Entries, house: str) -> ResponseReturnValue:
    editing = drafting.find(school(), house)
    origin = editing.draft.origin
    return entries.page(
        "overview",
        editing=editing,
        found=compare(school().version(origin), editing.book) if origin else None,
        outdated=exams_outdated_by(school(), editing.book),
        versions=[each for each in school().versions() if each.house == house],
    )


@pages.post("/discard")
@open_to(Role.PIT_BOSS)
def discard(house: str) -> ResponseReturnValue:
    entries = Entries()
    with entries.trying():
        drafting.discard(school(), house, entries.revision, _current())
        flash(lang().say("The draft is discarded."))
        return redirect(url_for("houses.index"), 303)
    return _overview(entries, house)


@pages.get("/published/<id:version_id>")
@open_to(Role.PIT_BOSS)
def published(house: str, version_id: int) -> ResponseReturnValue:
    editing, book = drafting.find(school(), house), school().version(version_id)
    if book.id != house:
        abort(404)
    return render_template(
        "houses/published.html",
        editing=editing,
        book=book,
        new=version_id,
        old=replaced_with_other_answers(school(), version_id),
        outdated=exams_outdated_by(school(), school().book(house)),
        is_default=school().default_house == house,
    )


@pages.route("/table", methods=["GET", "POST"])
@open_to(Role.PIT_BOSS)
def table(house: str) -> ResponseReturnValue:
    entries, editing = Entries(), drafting.find(school(), house)
    book = fields.read_table(entries, fields.read_names(entries, editing.book))
    return saved_or_shown(entries, editing, editing.draft.becoming(book), "table", chips=book.chips)


@pages.route("/pace", methods=["GET", "POST"])
@open_to(Role.PIT_BOSS)
def pace(house: str) -> ResponseReturnValue:
    entries, editing = Entries(), drafting.find(school(), house)
    book = fields.read_pace(entries, editing.book)
    return saved_or_shown(entries, editing, editing.draft.becoming(book), "pace")


@pages.route("/rules/<chapter>", methods=["GET", "POST"])
@open_to(Role.PIT_BOSS)
def rules(house: str, chapter: str) -> ResponseReturnValue:
    entries, editing = Entries(), drafting.find(school(), house)
    names = [
        name for each in Clause if each.startswith(f"{chapter}.") for name in settings_of(each)
    ]
    if not names:
        abort(404)
    draft, rows = read_settings(entries, editing.draft, names)
    return saved_or_shown(entries, editing, draft, "rules", chapter=chapter, rows=rows)


@pages.get("/wording")
@open_to(Role.PIT_BOSS)
def wordings(house: str) -> ResponseReturnValue:
    return render_template("houses/wordings.html", editing=drafting.find(school(), house))


@pages.route("/wording/<clause>", methods=["GET", "POST"])
@open_to(Role.PIT_BOSS)
def wording(house: str, clause: str) -> ResponseReturnValue:
    entries, editing = Entries(), drafting.find(school(), house)
    if clause not in editing.book.clauses:
        abort(404)
    text, to_stock = fields.read_wording(entries, editing.book, clause), "stock" in request.form
    if to_stock:
        entries.errors.clear()
    draft = editing.draft
    if entries.to_save:
        draft = draft.rewording(clause, None if to_stock else text)
    back = ".overview" if clause in editing.draft.flagged else ".wordings"
    return saved_or_shown(
        entries,
        editing,
        draft,
        "wording",
        url_for(back, house=house),
        clause=clause,
        stock=stock_wording(clause, editing.book.settings),
        placeholders=stock_placeholders(clause),
    )

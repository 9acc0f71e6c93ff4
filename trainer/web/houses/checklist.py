"""A house's assumptions, to confirm together or to weigh one at a time."""

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from trainer.drills.examples.settings import example
from trainer.files.rulebook_drafts import BY_WEIGHT, assumptions
from trainer.game.settings import can_be_set
from trainer.school.rules import drafting
from trainer.store.people import Role
from trainer.web.houses.drafts import saved_or_shown
from trainer.web.houses.entries import Entries
from trainer.web.houses.settings import read_settings
from trainer.web.visitor import open_to, school

pages = Blueprint("checklist", __name__, url_prefix="/desk/houses/own/<house>/checklist")


@pages.route("", methods=["GET", "POST"])
@open_to(Role.PIT_BOSS)
def remaining(house: str) -> ResponseReturnValue:
    entries, editing = Entries(), drafting.find(school(), house)
    draft, _ = read_settings(entries, editing.draft, [])
    return saved_or_shown(entries, editing, draft, "checklist")


@pages.route("/<name>", methods=["GET", "POST"])
@open_to(Role.PIT_BOSS)
def assumption(house: str, name: str) -> ResponseReturnValue:
    entries, editing = Entries(), drafting.find(school(), house)
    if name not in BY_WEIGHT or not can_be_set(name, editing.book.settings):
        abort(404)
    draft, rows = read_settings(entries, editing.draft, [name])
    to_come = BY_WEIGHT[BY_WEIGHT.index(name) + 1 :]
    following = next((each for each in assumptions(draft.book) if each in to_come), None)
    onward = url_for(".assumption" if following else ".remaining", house=house, name=following)
    # A preview takes only the rows from its page, and a save shows no page.
    found = example(editing.book, name) if request.method == "GET" else None
    shown = {"name": name, "rows": rows, "skip_to": onward, "found": found}
    return saved_or_shown(entries, editing, draft, "assumption", onward, **shown)

"""What changed? For a dealer who comes from other rules, and for the pit boss."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.drills.changes.contrast import but_for, like_the_first, value_of
from trainer.drills.changes.differences import former_answers
from trainer.files.clause_wording import clause_of, stock_sentence, title_of
from trainer.game.clauses import Clause
from trainer.game.rulebook import Rulebook
from trainer.school import RefusedError, changes
from trainer.store.people import Role
from trainer.web.visitor import lang, me, open_to, school, signed_in, spoken
from trainer.words.changes import LIMITS, answer_in_words

pages = Blueprint("changes", __name__)
pages.add_app_template_global(spoken(answer_in_words), "answer_in_words")
_HELPERS = {"former_answers": former_answers, "like_the_first": like_the_first}


@pages.app_template_global()
def rule_in_words(book: Rulebook, name: str, value: object = None) -> str:
    """A setting or a limit as a sentence: the house's own, or as it would be with this value."""
    if name in LIMITS:
        return lang().say(LIMITS[name], amount=value_of(book, name))
    rules = (book if value is None else but_for(book, name, value)).settings
    return stock_sentence(name, rules)[lang().code]


def _topic(name: str) -> str:
    return title_of(Clause.LIMITS if name in LIMITS else clause_of(name))[lang().code]


def _chosen(name: str) -> int | None:
    version_id = request.values.get(name, type=int)
    if version_id is None and request.values.get(name):
        abort(404)
    return version_id


def _page(template: str, new_id: int | None) -> str:
    found = changes.between(school(), me(), _chosen("old"), new_id)
    return render_template(template, changes=found, topic=_topic, **_HELPERS)


@pages.get("/changes")
@signed_in
def own() -> ResponseReturnValue:
    return _page("changes/own.html", None)


@pages.get("/desk/houses/changes")
@open_to(Role.PIT_BOSS)
def between() -> ResponseReturnValue:
    return _page("changes/desk.html", _chosen("new"))


@pages.post("/changes")
@signed_in
def start() -> ResponseReturnValue:
    old_id, new_id = _chosen("old") or abort(400), _chosen("new") or abort(400)
    try:
        sitting_id = changes.start(school(), me(), old_id, new_id)
    except RefusedError as refusal:
        flash(refusal.explain(lang()))
        return redirect(url_for(".own", old=old_id), 303)
    return redirect(url_for("practice.sitting", sitting_id=sitting_id), 303)

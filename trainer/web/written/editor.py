"""Write a question, try it, and revise it."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.files.questions.checks import UnfitError
from trainer.questions.written import Written
from trainer.school import NotFoundError, written
from trainer.store.people import Role
from trainer.store.written import Stored
from trainer.web.form_input import is_id
from trainer.web.visitor import lang, me, open_to, school, takes_up_to
from trainer.web.written.clause_titles import clause_titles
from trainer.web.written.draft import ROWS, Draft
from trainer.web.written.trial import trial_of
from trainer.words.written import KINDS

pages = Blueprint("question", __name__, url_prefix="/desk/questions")
_LONGEST_FORM = 512 * 1024


@pages.route("/new", methods=["GET", "POST"])
@open_to(Role.PIT_BOSS)
@takes_up_to(_LONGEST_FORM)
def new() -> ResponseReturnValue:
    if request.method == "POST":
        return _act(None)
    if is_id(copied := request.args.get("copy", 0, int)):
        original = written.find(school(), copied)
        return _page(Draft.of(lang(), original.question, original.tags), None, original.question)
    return _page(Draft.blank(lang(), request.args.get("tag", "")), None)


@pages.route("/<id:question_id>", methods=["GET", "POST"])
@open_to(Role.PIT_BOSS)
@takes_up_to(_LONGEST_FORM)
def edit(question_id: int) -> ResponseReturnValue:
    stored = written.find(school(), question_id)
    if request.method == "POST":
        return _act(stored)
    question = stored.question
    if number := request.args.get("revision", 0, int):
        made = {each.number: each.question for each, _ in written.revisions(school(), question_id)}
        if number not in made:
            raise NotFoundError
        question = made[number]
    draft = Draft.of(lang(), question, stored.tags)
    draft.fields["version"] = str(stored.version)
    return _page(draft, stored, question)


@pages.post("/<id:question_id>/retire")
@open_to(Role.PIT_BOSS)
def retire(question_id: int) -> ResponseReturnValue:
    stored = written.find(school(), question_id)
    written.retire(school(), me(), [stored.id], "restore" not in request.args)
    return redirect(url_for(".edit", question_id=question_id), 303)


def _act(stored: Stored | None) -> ResponseReturnValue:
    draft, form = Draft(request.form), request.form
    if form.get("switch") in KINDS:
        draft.fields["kind"] = form["switch"]
        return _page(draft, stored)
    if (row := form.get("up", 0, int)) in ROWS[1:]:
        draft.move_up(row)
        return _page(draft, stored)
    try:
        question = draft.question()
        if form.get("do") in ("save", "another"):
            return _save(draft, stored, question)
    except UnfitError as error:
        return _page(draft, stored, error=error.explain(lang())), 400
    except written.ChangedMeanwhileError as error:
        assert stored
        draft.fields["version"] = str(stored.version)
        return _page(draft, stored, error=error.explain(lang())), 409
    return _page(draft, stored, question)


def _save(draft: Draft, stored: Stored | None, question: Written) -> ResponseReturnValue:
    tags = [draft["tags"]]
    if stored:
        version = draft.fields.get("version", 0, int)
        question_id = written.edit(school(), me(), stored.id, version, question, tags).id
        flash(lang().say("Saved."))
    else:
        [question_id, *_], added = written.add(school(), me(), question, tags)
        flash(lang().say("Saved.") if added else lang().say("You have this question already."))
    if request.form["do"] == "another":
        return redirect(url_for(".new", tag=draft["tags"] or None), 303)
    return redirect(url_for(".edit", question_id=question_id), 303)


def _page(
    draft: Draft, stored: Stored | None, question: Written | None = None, error: str = ""
) -> str:
    return render_template(
        "written/editor.html",
        draft=draft,
        stored=stored,
        trial=question and trial_of(question, request.form),
        unsaved=not stored or stored.question != question,
        error=error,
        revisions=written.revisions(school(), stored.id) if stored else [],
        tags=written.tags_in_use(school()),
        clauses=clause_titles(),
        ROWS=ROWS,
        KINDS=KINDS,
    )

"""The pit boss's list of exams, and the editor."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from trainer.drills import offered
from trainer.exams.draft import Draft, with_parts
from trainer.school import RefusedError, written
from trainer.school.exams import authoring, keys
from trainer.store.exams import Exam
from trainer.store.people import Role
from trainer.web.exams import forms
from trainer.web.form_token import once
from trainer.web.visitor import lang, me, open_to, school, zone

pages = Blueprint("editor", __name__, url_prefix="/desk/exams")


def _to_the_editor(exam_id: int, anchor: str | None = None) -> ResponseReturnValue:
    words = request.form.get("q", "")[:100] or None
    return redirect(url_for(".edit", exam_id=exam_id, q=words, _anchor=anchor), 303)


@pages.get("")
@open_to(Role.PIT_BOSS)
def exams() -> ResponseReturnValue:
    listed, book = authoring.listed(school()), school().book_of(me())
    return render_template(
        "exams/list.html", listed=listed, book=book, houses=school().books.values()
    )


@pages.post("")
@open_to(Role.PIT_BOSS)
def create() -> ResponseReturnValue:
    house, kind = request.form["house"] or school().book_of(me()).id, request.form["kind"]
    if kind == "certification":
        return _to_the_editor(authoring.create_certification(school(), me(), house, once()))
    title, parts = forms.begun_with()
    made = authoring.create(school(), me(), house, kind == "quiz", once(), title, parts)
    return _to_the_editor(made)


@pages.post("/changes")
@open_to(Role.PIT_BOSS)
def what_changed() -> ResponseReturnValue:
    old, new = (request.form.get(name, type=int) or abort(400) for name in ("old", "new"))
    return _to_the_editor(authoring.create_what_changed(school(), me(), old, new))


@pages.get("/keys")
@open_to(Role.PIT_BOSS)
def changed_keys() -> ResponseReturnValue:
    return render_template("exams/keys.html", touched=keys.touched(school()))


def _editor(exam: Exam, draft: Draft, form: forms.ExamForm, seen: str | None = None) -> str:
    words, book = request.values.get("q", "")[:100], school().book(draft.house)
    return render_template(
        "exams/edit.html",
        bench=authoring.workbench(school(), exam, draft, words),
        form=form,
        seen=seen or authoring.standing(exam),
        book=book,
        words=words,
        drills=offered(book),
        versions=[v for v in school().versions() if v.id != school().version_ids[book.id]],
        used={forms.code_of(part) for part in draft.parts},
        most_of=forms.most_of,
    )


@pages.get("/<id:exam_id>")
@open_to(Role.PIT_BOSS)
def edit(exam_id: int) -> ResponseReturnValue:
    exam = authoring.find(school(), exam_id)
    return _editor(exam, exam.draft, forms.filled_in(exam.draft, exam.revision, zone()))


@pages.post("/<id:exam_id>")
@open_to(Role.PIT_BOSS)
def save(exam_id: int) -> ResponseReturnValue:
    """Every button of the editor saves first."""
    exam, form = authoring.find(school(), exam_id), forms.ExamForm()
    if not form.validate():
        form.form_errors.append(lang().say("Nothing was saved. See what is marked below."))
        listed = replace(exam.draft, parts=tuple(form.listed_parts()))
        return _editor(exam, listed, form, _seen()), 400
    added = forms.parts_ticked(written.tags_in_use(school()))
    removed = forms.part_of(request.form.get("remove", ""))
    draft = with_parts(form.draft(exam.draft.house, zone()), added, removed)
    try:
        authoring.save(school(), exam_id, form.data["revision"], draft)
        return _go_on(exam_id, draft, request.form.get("then"))
    except RefusedError as refusal:
        exam = authoring.find(school(), exam_id)
        # Only somebody who has been told of another's change may go on to replace it.
        told = isinstance(refusal, authoring.ChangedMeanwhileError)
        revision = exam.revision if told or exam.draft == draft else form.data["revision"]
        form = forms.filled_in(draft, revision, zone())
        form.form_errors.append(refusal.explain(lang()))
        return _editor(exam, draft, form, None if told else _seen()), 400


def _seen() -> str | None:
    return request.form.get("seen")


def _go_on(exam_id: int, draft: Draft, then: str | None) -> ResponseReturnValue:
    if then == "preview":
        attempt_id = authoring.preview(school(), me(), exam_id)
        return redirect(url_for("attempt.paper", attempt_id=attempt_id), 303)
    if then == "print":
        return redirect(url_for(".paper", exam_id=exam_id), 303)
    if then == "publish":
        number = authoring.publish(school(), me(), exam_id, draft, _seen())
        flash(lang().say("Version %(n)s is published.", n=number))
    elif then == "save":
        flash(lang().say("Saved."))
    return _to_the_editor(exam_id, {"add": "parts", "search": "bank"}.get(then or "add"))


@pages.errorhandler(authoring.ChangedMeanwhileError)
def _overtaken(refusal: authoring.ChangedMeanwhileError) -> ResponseReturnValue:
    flash(refusal.explain(lang()))
    return _to_the_editor((request.view_args or {})["exam_id"])


@pages.post("/<id:exam_id>/withdraw")
@open_to(Role.PIT_BOSS)
def withdraw(exam_id: int) -> ResponseReturnValue:
    authoring.withdraw(school(), me(), exam_id, _seen())
    flash(lang().say("Nobody can start it now. Publish it to open it again."))
    return _to_the_editor(exam_id)


@pages.post("/<id:exam_id>/release")
@open_to(Role.PIT_BOSS)
def release(exam_id: int) -> ResponseReturnValue:
    authoring.release(school(), me(), exam_id, _seen())
    flash(lang().say("Those who have sat it see the answers once nobody is still sitting."))
    return _to_the_editor(exam_id)


@pages.post("/<id:exam_id>/copy")
@open_to(Role.PIT_BOSS)
def copy(exam_id: int) -> ResponseReturnValue:
    flash(lang().say("This is the copy. Give it a title of its own."))
    return _to_the_editor(authoring.copy(school(), me(), exam_id, once()))


@pages.get("/<id:exam_id>/paper")
@open_to(Role.PIT_BOSS)
def paper(exam_id: int) -> ResponseReturnValue:
    edition, drawn, code = authoring.paper_to_print(school(), exam_id)
    book = school().version(edition.book_version_id)
    return render_template(
        "exams/print.html", exam_id=exam_id, edition=edition, drawn=drawn, code=code, book=book
    )

"""The pit boss looks back at an exam: how its questions fared, regrading, and trainees' reports."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.school import RefusedError
from trainer.school.exams import inbox, performance, regrading
from trainer.store.people import Role
from trainer.web.exams.results import reason_given
from trainer.web.visitor import lang, me, open_to, school

pages = Blueprint("marks", __name__, url_prefix="/desk")


@pages.get("/exams/<id:exam_id>/versions/<id:number>")
@open_to(Role.PIT_BOSS)
def questions(exam_id: int, number: int) -> ResponseReturnValue:
    found = performance.of_edition(school(), exam_id, number, lang())
    book = school().version(found.published.book_version_id)
    return render_template("exams/analysis.html", analysis=found, book=book)


@pages.route("/exams/<id:exam_id>/versions/<id:number>/regrade", methods=["GET", "POST"])
@open_to(Role.PIT_BOSS)
def regrade(exam_id: int, number: int) -> ResponseReturnValue:
    """The choice is in the address both for the dry run and for carrying it out."""
    asked, fault = request.args, None
    choice = regrading.Choice("keys" in asked, "rules" in asked, asked.getlist("void"))
    if request.method == "POST":
        digest = request.form.get("digest", "")
        try:
            n = regrading.regrade(school(), me(), exam_id, number, choice, digest, reason_given())
            flash(lang().say("Regraded. Attempts changed: %(n)s.", n=n))
            return redirect(url_for(".questions", exam_id=exam_id, number=number), 303)
        except RefusedError as refusal:
            fault = refusal.explain(lang())
    run = regrading.dry_run(school(), exam_id, number, choice)
    return render_template("exams/regrade.html", run=run, fault=fault), 400 if fault else 200


@pages.get("/inbox")
@open_to(Role.PIT_BOSS)
def letters() -> ResponseReturnValue:
    everybodys = "all" in request.args
    found = inbox.letters(school(), None if everybodys else me())
    return render_template("exams/inbox.html", letters=found, everybodys=everybodys)


@pages.post("/inbox/<id:report_id>")
@open_to(Role.PIT_BOSS)
def reply(report_id: int) -> ResponseReturnValue:
    inbox.reply(school(), report_id, request.form.get("reply", "").strip())
    return redirect(url_for(".letters", all=request.args.get("all")), 303)

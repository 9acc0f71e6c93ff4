"""The pit boss looks back at an exam: how its questions fared, regrading, and trainees' reports."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.school import RefusedError
from trainer.school.exams import inbox, performance, regrading
from trainer.web.exams.editor import pit_boss
from trainer.web.exams.results import reason_given
from trainer.web.visitor import lang, me, school

pages = Blueprint("marks", __name__, url_prefix="/desk")


@pages.get("/exams/<id:exam_id>/versions/<id:number>")
@pit_boss
def questions(exam_id: int, number: int) -> ResponseReturnValue:
    found = performance.of_edition(school(), exam_id, number, lang())
    book = school().version(found.published.book_version_id)
    return render_template("exams/analysis.html", analysis=found, book=book)


@pages.route("/exams/<id:exam_id>/versions/<id:number>/regrade", methods=["GET", "POST"])
@pit_boss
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
@pit_boss
def letters() -> ResponseReturnValue:
    everybodys = "all" in request.args
    found = inbox.letters(school(), None if everybodys else me())
    return render_template("exams/inbox.html", letters=found, everybodys=everybodys)


@pages.post("/inbox/<id:report_id>")
@pit_boss
def reply(report_id: int) -> ResponseReturnValue:
    inbox.reply(school(), report_id, request.form.get("reply", "").strip())
    return redirect(url_for(".letters", all=request.args.get("all")), 303)

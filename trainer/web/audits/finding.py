"""One finding, for a supervisor to decide on; and a dealer's own, to reply to."""

from flask import Blueprint, abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from trainer.school import RefusedError
from trainer.school.audits import deciding, record
from trainer.store.people import Role
from trainer.web.audits import forms, replay
from trainer.web.form_input import tidy
from trainer.web.review.filters import page_number
from trainer.web.visitor import lang, me, open_to, school, signed_in

pages = Blueprint("findings", __name__)


def _page(opened: deciding.Opened, own: bool, refusal: RefusedError | None) -> ResponseReturnValue:
    finding, upto = opened.listed.finding, forms.asked().row
    if upto and upto > len(opened.rows):
        abort(404)
    book = school().version(opened.listed.rulebook_version_id)
    page = render_template(
        "audits/finding.html",
        opened=opened,
        own=own,
        refusal=refusal,
        picture=finding and finding.scene and replay.drawn(book, finding, opened.rows, upto),
        assumed=book.lines_on(finding.rests_on) if finding else [],
        may_be_a_gap=finding and finding.may_be_a_gap,
        upto=upto,
        longest=record.LONGEST_REPLY if own else deciding.LONGEST_REASON,
    )
    return page, 400 if refusal else 200


@pages.route("/floor/audits/findings/<id:finding_id>", methods=["GET", "POST"])
@open_to(Role.SUPERVISOR)
def one(finding_id: int) -> ResponseReturnValue:
    refusal = None
    if request.method == "POST":
        try:
            forms.decide()
            return redirect(request.path, 303)
        except RefusedError as error:
            refusal = error
    return _page(deciding.open_finding(school(), me(), finding_id), False, refusal)


@pages.get("/progress/findings")
@signed_in
def own() -> ResponseReturnValue:
    found = record.own(school(), me(), page_number())
    return render_template("audits/own.html", record=found, links=forms.Links)


@pages.route("/progress/findings/<id:finding_id>", methods=["GET", "POST"])
@signed_in
def own_one(finding_id: int) -> ResponseReturnValue:
    refusal = None
    if request.method == "POST":
        try:
            record.reply(school(), me(), finding_id, tidy(request.form.get("text")))
            flash(lang().say("Your reply was sent."))
            return redirect(request.path, 303)
        except RefusedError as error:
            refusal = error
    return _page(record.open_own(school(), me(), finding_id), True, refusal)

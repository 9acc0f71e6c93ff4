"""Start a recording, or carry on with one."""

from decimal import Decimal

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.game.money import Limits
from trainer.school import RefusedError
from trainer.school.audits.filing import LONGEST_TITLE
from trainer.school.observing import recordings
from trainer.school.observing.recordings import Plan
from trainer.store.people import Role
from trainer.web.form_input import is_id, tidy
from trainer.web.form_token import once
from trainer.web.visitor import lang, me, open_to, school
from trainer.words.amounts import read_amount
from trainer.words.language import later

pages = Blueprint("observer", __name__, url_prefix="/floor/audits/observe")


def _limit(name: str, usual: Decimal | None) -> Decimal | None:
    if not (typed := tidy(request.form.get(name))):
        return usual
    if amount := read_amount(typed):
        return amount
    message = later("“%(typed)s” is not a limit. Type it like 1250 or 37.50.")
    raise RefusedError(message, typed=typed[:20])


def _plan() -> Plan:
    form = request.form
    dealer_id = form.get("dealer", type=int)
    if dealer_id and not is_id(dealer_id):
        abort(404)
    book = school().book(form.get("house") or recordings.usual_house(school(), me(), dealer_id))
    limits = Limits(
        *(_limit(name, getattr(book.limits, name)) for name in Limits.__struct_fields__)
    )
    title, timed = tidy(form.get("title")), "timed" in form
    quick = form.get("mode") == "quick"
    return Plan(book.id, "quick" if quick else "full", dealer_id, limits, title, timed)


@pages.route("", methods=["GET", "POST"])
@open_to(Role.SUPERVISOR)
def lobby() -> ResponseReturnValue:
    refusal = None
    if request.method == "POST":
        try:
            made = recordings.start(school(), me(), _plan(), once())
            return redirect(url_for("recording.page", observation_id=made), 303)
        except RefusedError as error:
            refusal = error.explain(lang())
    listed, trainees = recordings.lobby(school(), me())
    return render_template(
        "observing/lobby.html",
        listed=listed,
        dealers=trainees,
        books=school().books_for(me()),
        typed=request.form or {"timed": "on", **request.args},
        longest_title=LONGEST_TITLE,
        refusal=refusal,
    ), 400 if refusal else 200

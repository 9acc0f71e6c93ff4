"""Results: a trainee's own, and a class's for the staff who oversee its exam."""

from decimal import Decimal
from typing import cast, get_args

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.school import RefusedError, sight
from trainer.school.exams import authoring, oversight, results
from trainer.store.attempts import Attempt
from trainer.store.people import Role
from trainer.web import exports
from trainer.web.form_input import LONGEST_REASON, text_given
from trainer.web.form_token import once
from trainer.web.visitor import lang, me, open_to, school, signed_in
from trainer.words.language import later

pages = Blueprint("results", __name__)
MOST_MINUTES = 7 * 24 * 60
_HEADER = (
    later("Trainee"),
    later("Attempt"),
    later("Began"),
    later("Ended"),
    later("Score"),
    later("Passed"),
)


def reason_given() -> str:
    return text_given("reason", LONGEST_REASON)


@pages.get("/floor/exams")
@open_to(Role.SUPERVISOR, Role.PIT_BOSS)
def exams() -> ResponseReturnValue:
    published = [each for each in authoring.listed(school()) if each.exam.latest]
    late = oversight.exams_with_late_answers(school(), me())
    return render_template("exams/published.html", listed=published, late=late)


def _class_page(exam_id: int, fault: str | None = None) -> str:
    group_id = request.args.get("group", type=int)
    exam, candidates = oversight.candidates(school(), me(), exam_id, group_id)
    return render_template(
        "exams/class.html",
        exam=exam,
        candidates=candidates,
        groups=sight.find_groups(school(), me()),
        group_id=group_id,
        fault=fault,
        now=school().now(),
        most_minutes=MOST_MINUTES,
        days_open=oversight.ANOTHER_STAYS_OPEN.days,
    )


@pages.get("/floor/exams/<id:exam_id>")
@open_to(Role.SUPERVISOR, Role.PIT_BOSS)
def of_a_class(exam_id: int) -> ResponseReturnValue:
    if not exports.wanted():
        return _class_page(exam_id)
    exam, candidates = oversight.candidates(
        school(), me(), exam_id, request.args.get("group", type=int)
    )
    header = [lang().say(each) for each in _HEADER]
    rows = (
        (each.person.name, a.number, a.started_at, a.ended_at, _percent(a), a.passed)
        for each in candidates
        for a in each.attempts
    )
    return exports.report((exam.latest or exam).draft.name[lang().code], header, rows)


def _percent(attempt: Attempt) -> Decimal | None:
    return None if attempt.hundredths is None else Decimal(attempt.hundredths) / 100


def _order() -> oversight.Order:
    act, minutes = request.form["act"], request.form.get("minutes", 0, int)
    if act not in get_args(oversight.Act):
        abort(400)
    if act not in ("extend", "reopen"):
        minutes = 0
    elif not 0 < minutes <= MOST_MINUTES:
        raise RefusedError(later("Give the minutes, from 1 to %(n)s."), n=MOST_MINUTES)
    chosen = set(request.form.getlist("person", int))
    return oversight.Order(cast(oversight.Act, act), chosen, minutes, reason_given(), once())


@pages.post("/floor/exams/<id:exam_id>")
@open_to(Role.SUPERVISOR)
def step_in(exam_id: int) -> ResponseReturnValue:
    try:
        done = oversight.carry_out(school(), me(), exam_id, _order())
    except RefusedError as refusal:
        return _class_page(exam_id, refusal.explain(lang())), 400
    if not done:
        return _class_page(exam_id, lang().say("Tick the trainees to whom it applies.")), 400
    flash(lang().count("Done for %(n)s trainee.", "Done for %(n)s trainees.", done))
    return redirect(url_for(".of_a_class", exam_id=exam_id, group=request.args.get("group")), 303)


@pages.get("/attempts/<id:attempt_id>/result")
@signed_in
def result(attempt_id: int) -> ResponseReturnValue:
    found = results.result(school(), me(), attempt_id)
    if not (found.attempt.ended_at or found.oversees):
        return redirect(url_for("attempt.paper", attempt_id=attempt_id))
    return render_template("exams/result.html", result=found)


@pages.post("/attempts/<id:attempt_id>/late")
@open_to(Role.SUPERVISOR)
def decide_late(attempt_id: int) -> ResponseReturnValue:
    shown, accept = request.form.getlist("answer", int), "accept" in request.form
    oversight.decide_late(school(), me(), attempt_id, shown, accept, reason_given())
    return redirect(url_for(".result", attempt_id=attempt_id), 303)

"""The Today page, and the sittings that it starts."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from trainer.school import RefusedError, coach, schedule
from trainer.school.assignments import own_work
from trainer.school.exams import sitting
from trainer.store.people import Role
from trainer.store.sittings import Mode
from trainer.web.visitor import lang, me, open_to, school, signed_in

pages = Blueprint("coach", __name__, url_prefix="/today")


@pages.get("")
@signed_in
def today() -> ResponseReturnValue:
    found, book = coach.today(school(), me()), school().book_of(me())
    exams = sitting.offers(school(), me()) if Role.TRAINEE in me().roles else []
    return render_template(
        "today.html",
        today=found,
        book=book,
        exams=exams,
        assigned=own_work.own(school(), me()),
        schedule=schedule,
        now=school().now(),
    )


@pages.post("/<any(today, mistakes, sprint):mode>")
@signed_in
def start(mode: str) -> ResponseReturnValue:
    try:
        sitting_id = coach.start(school(), me(), Mode(mode))
    except RefusedError as refusal:
        flash(refusal.explain(lang()))
        return redirect(url_for(".today"), 303)
    return redirect(url_for("practice.sitting", sitting_id=sitting_id), 303)


@pages.post("/assignments/<id:assignment_id>")
@open_to(Role.TRAINEE)
def start_assigned(assignment_id: int) -> ResponseReturnValue:
    given, sitting_id = own_work.start(school(), me(), assignment_id)
    place = "practice.sitting" if given.skill else "table.sitting"
    return redirect(url_for(place, sitting_id=sitting_id), 303)

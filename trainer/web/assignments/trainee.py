"""One trainee's assignments, as their supervisor sees them."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.school import assignments
from trainer.school.assignments import boards, changing
from trainer.store.assignments import Extension
from trainer.store.people import Role
from trainer.web.assignments.typed import Typed
from trainer.web.assignments.wording import named_day
from trainer.web.exams.results import reason_given
from trainer.web.visitor import lang, me, onward, open_to, school
from trainer.words.labels import SKILLS

pages = Blueprint("assigned", __name__, url_prefix="/trainees/<id:person_id>/assignments")


@pages.route("", methods=["GET", "POST"])
@open_to(Role.SUPERVISOR)
def listed(person_id: int) -> ResponseReturnValue:
    (trainee, standings, groups), typed = boards.of_a_trainee(school(), me(), person_id), Typed()
    ticked = request.values.getlist("assignment", int)
    if request.method == "POST":
        due_on = typed.day("due_on")

        def grant() -> None:
            changing.extend(school(), me(), person_id, ticked, Extension(due_on, reason_given()))

        if typed.attempt(grant):
            flash(lang().say("Now due on %(day)s.", day=named_day(due_on)))
            return redirect(request.path, 303)
    page = render_template(
        "assignments/trainee.html",
        trainee=trainee,
        standings=standings,
        groups={each.id: each for each in groups},
        ticked=ticked,
        typed=typed,
    )
    return page, typed.status


@pages.post("/drill")
@open_to(Role.SUPERVISOR)
def drill(person_id: int) -> ResponseReturnValue:
    house, skill = request.form.get("house", ""), request.form.get("skill", "")
    assignments.assign_drill(school(), me(), person_id, house, skill)
    flash(lang().say("“%(drill)s” is on their Today page.", drill=lang().say(SKILLS[skill])))
    return onward(request.form.get("next") or url_for(".listed", person_id=person_id))

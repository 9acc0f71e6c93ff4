"""One trainee's assignments, as their supervisor sees them."""

from datetime import date

from babel.dates import format_skeleton
from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue

from trainer.school import assignments
from trainer.store.people import Role
from trainer.web.visitor import lang, me, onward, open_to, school
from trainer.words.labels import SKILLS

pages = Blueprint("assigned", __name__, url_prefix="/trainees/<id:person_id>/assignments")


@pages.app_template_filter()
def calendar_day(day: date) -> str:
    """For a date, which belongs to no time zone."""
    return format_skeleton("MMMEd", day, locale=lang().code)


@pages.post("/drill")
@open_to(Role.SUPERVISOR)
def drill(person_id: int) -> ResponseReturnValue:
    house, skill = request.form.get("house", ""), request.form.get("skill", "")
    assignments.assign_drill(school(), me(), person_id, house, skill)
    flash(lang().say("“%(drill)s” is on their Today page.", drill=lang().say(SKILLS[skill])))
    return onward(request.form.get("next") or f"/trainees/{person_id}/assignments")

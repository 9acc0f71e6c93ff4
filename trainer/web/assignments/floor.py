"""A supervisor's assignments: all of them, and one."""

from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.school.assignments import Standing, boards, changing
from trainer.store.people import Person, Role
from trainer.web import exports
from trainer.web.assignments.typed import Typed
from trainer.web.assignments.wording import assignment_state, task_name, task_target
from trainer.web.signoff.wording import house_text
from trainer.web.visitor import lang, me, open_to, school
from trainer.words.language import later

pages = Blueprint("assignments", __name__, url_prefix="/floor/assignments")
_COLUMNS = (
    later("Trainee"),
    later("Assignment"),
    later("House"),
    later("Target"),
    later("Start date"),
    later("Due date"),
    later("Status"),
    later("Progress (%%)"),
    later("Met on"),
    later("Reason for a later date"),
)


def _report(holders: list[tuple[Person, Standing]]) -> Response:
    rows = (
        (
            person.name,
            task_name(each.task),
            house_text(each.assignment.house),
            task_target(each.task),
            each.assignment.starts_on,
            each.due,
            assignment_state(each.state),
            each.progress.percent,
            each.progress.met_at,
            each.extension.reason if each.extension else None,
        )
        for person, each in holders
    )
    return exports.translated(later("Assignments"), _COLUMNS, rows)


@pages.get("")
@open_to(Role.SUPERVISOR)
def board() -> ResponseReturnValue:
    group_id = request.args.get("group", type=int) or None
    if exports.wanted():
        return _report(boards.everybody(school(), me(), group_id))
    found = boards.board(school(), me(), group_id)
    return render_template("assignments/board.html", board=found, group_id=group_id)


@pages.route("/<id:assignment_id>", methods=["GET", "POST"])
@open_to(Role.SUPERVISOR)
def sheet(assignment_id: int) -> ResponseReturnValue:
    found, typed = boards.sheet(school(), me(), assignment_id), Typed()
    if exports.wanted():
        return _report(found.holders)
    if request.method == "POST":
        target, version = typed.target(found.task.assignment.kind), typed.version()
        terms = changing.Terms(*target, typed.day("starts_on"), typed.day("due_on"))
        if typed.attempt(lambda: changing.edit(school(), me(), assignment_id, version, terms)):
            flash(lang().say("Saved."))
            return redirect(request.path, 303)
    page = render_template(
        "assignments/sheet.html", sheet=found, typed=typed, now=school().local_now()
    )
    return page, typed.status


@pages.post("/<id:assignment_id>/cancel")
@open_to(Role.SUPERVISOR)
def cancel(assignment_id: int) -> ResponseReturnValue:
    given = changing.cancel(school(), me(), assignment_id, "course" in request.form)
    flash(lang().say("Cancelled. The answers given stay on record."))
    if given.person_id:
        return redirect(url_for("assigned.listed", person_id=given.person_id), 303)
    return redirect(url_for(".board", group=given.group_id), 303)

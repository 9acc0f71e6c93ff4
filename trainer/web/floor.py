"""The supervisor's first screen, and each trainee's own."""

from collections.abc import Iterator
from functools import partial

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.school import floor, sight
from trainer.school.exams import oversight
from trainer.store.people import Role
from trainer.web import diagnosis, exports
from trainer.web.assignments.wording import task_name
from trainer.web.signoff.wording import needs_line, state_name
from trainer.web.visitor import lang, me, open_to, school
from trainer.words import labels
from trainer.words.language import later

pages = Blueprint("floor", __name__)
_HEADER = (
    later("Trainee"),
    later("Sign-off"),
    later("Needs"),
    later("Weakest skill"),
    later("Overdue"),
)


@pages.get("/floor")
@open_to(Role.SUPERVISOR)
def glance() -> ResponseReturnValue:
    group_id = request.args.get("group", type=int)
    if exports.wanted():
        found = floor.at_a_glance(school(), me(), group_id, None)
        return exports.translated(later("Who is ready"), _HEADER, _rows(found))
    numbers = {name: request.args.get(name, 1, int) for name in floor.SECTIONS}
    return render_template(
        "floor_glance.html",
        floor=floor.at_a_glance(school(), me(), group_id, numbers),
        address=partial(url_for, ".glance", group=group_id),
        days=floor.LATELY.days,
        groups=sight.find_groups(school(), me()),
        group_id=group_id,
        late=oversight.exams_with_late_answers(school(), me()),
    )


@pages.get("/trainees/<id:person_id>/overview")
@open_to(Role.SUPERVISOR)
def trainee(person_id: int) -> ResponseReturnValue:
    found = floor.overview(school(), me(), person_id, request.args.get("group", type=int))
    if exports.wanted():
        return diagnosis.report(found.glance.person, found.findings)
    return render_template(
        "trainee_overview.html",
        overview=found,
        trainee=found.glance.person,
        days=floor.LATELY.days,
        **diagnosis.WORDING,
    )


def _rows(found: floor.Floor) -> Iterator[tuple[str, ...]]:
    for each in found.everyone:
        yield (
            each.person.name,
            state_name(each.readiness.state),
            needs_line(each.readiness),
            lang().say(labels.SKILLS[each.weak[0][0]]) if each.weak else "",
            "; ".join(task_name(standing.task) for standing in each.assigned_in("overdue")),
        )

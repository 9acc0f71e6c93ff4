"""Give a drill, table time, an exam or the whole course."""

from typing import cast

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.drills import DRILLS
from trainer.school.assignments import boards, course, giving
from trainer.school.assignments.giving import Recipient, Work
from trainer.school.groups import houses_on_offer
from trainer.store.assignments import Kind
from trainer.store.exams import Exam
from trainer.store.people import Role
from trainer.web.assignments.typed import Typed
from trainer.web.visitor import lang, me, open_to, school
from trainer.words.language import later

pages = Blueprint("assigning", __name__, url_prefix="/floor/assignments/new")
_NEWS = {True: later("Assigned."), False: later("They have that already, so nothing was added.")}


def _work(typed: Typed, kind: Kind, exams: list[Exam]) -> Work:
    skill = typed.choice("skill", DRILLS) if kind == "drill" else None
    exam = typed.choice("exam", [str(each.id) for each in exams]) if kind == "exam" else None
    days = typed.day("starts_on"), typed.day("due_on")
    return Work(kind, *days, skill, int(exam) if exam else None, *typed.target(kind))


@pages.route("/<any(drill, table, exam, course):kind>", methods=["GET", "POST"])
@open_to(Role.SUPERVISOR)
def new(kind: str) -> ResponseReturnValue:
    (groups, trainees, exams), typed = boards.choices(school(), me()), Typed()
    recipients = {f"group-{each.id}": Recipient(group_id=each.id) for each in groups}
    recipients |= {f"person-{each.id}": Recipient(person_id=each.id) for each in trainees}
    books = houses_on_offer(school())
    if request.method == "POST":
        to = recipients.get(typed.choice("to", recipients), Recipient())
        house = typed.choice("house", ["", *books]) or None
        work = None if kind == "course" else _work(typed, cast(Kind, kind), exams)
        start = typed.day("starts_on")

        def give() -> None:
            if work:
                _, added = giving.assign(school(), me(), to, house, work)
            else:
                added = course.assign(school(), me(), to, house, start)
            flash(lang().say(_NEWS[added]))

        if typed.attempt(give):
            if to.person_id:
                return redirect(url_for("assigned.listed", person_id=to.person_id), 303)
            return redirect(url_for("assignments.board", group=to.group_id), 303)
    page = render_template(
        "assignments/new.html",
        kind=kind,
        groups=groups,
        trainees=trainees,
        exams=exams,
        books=books,
        typed=typed,
        usual=giving,
        today=school().local_now().date(),
    )
    return page, typed.status

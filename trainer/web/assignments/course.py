"""Edit a house's six-week course."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.school import sight
from trainer.school.assignments import course
from trainer.school.assignments.course import WEEKS
from trainer.store.courses import Lesson, Plan
from trainer.store.exams import Exam
from trainer.store.people import Role
from trainer.web.assignments.typed import Typed
from trainer.web.visitor import lang, me, open_to, school

pages = Blueprint("course", __name__, url_prefix="/floor/assignments/course")


def _typed_plan(typed: Typed, shown: Plan, exams: list[Exam]) -> Plan:
    lessons = {
        skill: Lesson(
            typed.number(f"week-{skill}"),
            typed.number(f"answers-{skill}"),
            typed.number(f"percent-{skill}"),
        )
        for skill in shown.drills
    }
    minutes = tuple(typed.number(f"weekly-{week}") for week in range(1, WEEKS + 1))
    exam = typed.choice("exam", ["", *(str(each.id) for each in exams)])
    week = typed.choice("exam_week", [str(week) for week in range(1, WEEKS + 1)])
    return Plan(lessons, minutes, int(exam) if exam else None, int(week or WEEKS))


@pages.route("", methods=["GET", "POST"])
@open_to(Role.SUPERVISOR)
def edit() -> ResponseReturnValue:
    theirs = (each.house for each in sight.find_groups(school(), me()))
    book = school().book(request.args.get("house") or next(theirs, school().default_house))
    (plan, version, exams), typed = course.find(school(), book), Typed()
    if request.method == "POST":
        new = course.shipped(book) if "reset" in request.form else _typed_plan(typed, plan, exams)
        seen = typed.version()
        if typed.attempt(lambda: course.save(school(), me(), book, seen, new)):
            flash(lang().say("Saved. What is assigned already stays as it was."))
            return redirect(url_for(".edit", house=book.id), 303)
    page = render_template(
        "assignments/course.html",
        book=book,
        plan=plan,
        version=version,
        exams=exams,
        typed=typed,
        edited=plan != course.shipped(book),
        weeks=range(1, WEEKS + 1),
    )
    return page, typed.status

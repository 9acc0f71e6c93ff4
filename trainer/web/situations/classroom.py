"""Show a situation to a class. Exams use these, so no trainee may open one."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from trainer.school.situations import readiness, slides
from trainer.store.people import Role
from trainer.web.visitor import open_to, school

pages = Blueprint("classroom", __name__, url_prefix="/situations")


@pages.get("")
@open_to(Role.SUPERVISOR, Role.PIT_BOSS)
def listing() -> ResponseReturnValue:
    return render_template("situations/for_a_class.html", entries=readiness.entries(school()))


@pages.get("/<id:situation_id>")
@open_to(Role.SUPERVISOR, Role.PIT_BOSS)
def slide(situation_id: int) -> ResponseReturnValue:
    number, every_step = request.args.get("step", 1, type=int), "all" in request.args
    return render_template(
        "situations/slide.html",
        slide=slides.slide(school(), situation_id, number, every_step),
        answered="answer" in request.args,
    )

"""One-click entry. These routes exist only in the demo, whose database is its own."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from trainer.school.demo import enter_as
from trainer.store.people import Role
from trainer.web.visitor import become, onward, public, school

pages = Blueprint("demo", __name__)


@pages.post("/demo")
@public
def enter() -> ResponseReturnValue:
    become(enter_as(school(), request.form.get("role", type=Role) or abort(400)))
    return onward(None)

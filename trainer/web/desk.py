"""The way in to the pit boss's desk."""

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue

from trainer.store.people import Role
from trainer.web.visitor import open_to, school

pages = Blueprint("desk", __name__, url_prefix="/desk")


@pages.get("")
@open_to(Role.PIT_BOSS)
def home() -> ResponseReturnValue:
    return redirect(url_for("houses.index" if school().casino.set_up else "set_up.start"))

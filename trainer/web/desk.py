"""The way in to the pit boss's desk."""

from flask import Blueprint, redirect
from flask.typing import ResponseReturnValue

from trainer.store.people import Role
from trainer.web.visitor import open_to

pages = Blueprint("desk", __name__, url_prefix="/desk")


@pages.get("")
@open_to(Role.PIT_BOSS)
def home() -> ResponseReturnValue:
    return redirect("/desk/houses")

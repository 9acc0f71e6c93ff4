"""The strip that leads a new casino's admin to its first class, on whichever page they are."""

from typing import NamedTuple

from flask import Blueprint, current_app, g, url_for

from trainer.school.first_steps import FirstSteps, remaining
from trainer.store.people import Role
from trainer.web.hooks.connection import reach
from trainer.web.visitor import me, school, usable_roles
from trainer.words.language import later

pages = Blueprint("first_steps", __name__)
_NO_PHONES = later(
    "If they will use phones, the slips need this computer's address on the Wi-Fi. "
    "First stop the app, and start it again with:"
)
_NO_PIT_BOSS = later("A pit boss sets up the house. If there is none, add one or take that role.")


class Step(NamedTuple):
    name: str
    is_done: bool
    address: str | None
    advice: str | None = None
    option: str | None = None  # of the command, which the advice leads up to


def _steps(found: FirstSteps) -> list[Step]:
    is_pit_boss = Role.PIT_BOSS in me().roles
    supervises = found.is_own_class if found.class_id else Role.SUPERVISOR in me().roles
    area = "floor" if supervises else "people"
    the_class = (
        url_for("groups.group", area=area, group_id=found.class_id) if found.class_id else None
    )
    return [
        Step(
            later("Set up your house"),
            found.has_house,
            url_for("desk.home" if is_pit_boss else "people.roll"),
            None if is_pit_boss else _NO_PIT_BOSS,
        ),
        Step(later("Add your trainees"), bool(the_class), url_for("groups.listing", area=area)),
        Step(
            later("Print their slips"),
            found.has_slips,
            the_class,
            None if reach().public_address else _NO_PHONES,
            "--classroom",
        ),
    ]


@pages.app_template_global()
def first_steps() -> list[Step]:
    is_admin = g.get("person") and Role.ADMIN in usable_roles()
    if not is_admin or me().attempt_id or current_app.config["DEMO"]:
        return []
    found = remaining(school(), me())
    return _steps(found) if found else []

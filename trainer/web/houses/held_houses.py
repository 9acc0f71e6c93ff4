"""A request sees the houses as they were when it began, whatever is published meanwhile."""

from flask import Blueprint

from trainer.web.visitor import school

pages = Blueprint("held_houses", __name__)


@pages.before_app_request
def _hold() -> None:
    school().hold_houses()


@pages.teardown_app_request
def _let_go(_: BaseException | None) -> None:
    school().hold_houses(False)

"""What a person does keeps their sign-in alive. What a page does by itself does not."""

import logging

from flask import Blueprint, Response, g, request
from sqlalchemy.exc import OperationalError

from trainer.school import lifetimes
from trainer.web.visitor import school

pages = Blueprint("sign_in_renewal", __name__)
_POLLS = ("attempt.clock", "device.holder")
_AGAINST_THE_CLOCK = ("attempt", "recording", "table_test")  # blueprints
_log = logging.getLogger(__name__)


@pages.after_app_request
def _keep_alive(response: Response) -> Response:
    if g.get("visit") and response.status_code < 400 and request.endpoint not in _POLLS:
        at_work = request.blueprint in _AGAINST_THE_CLOCK and response.status_code < 300
        try:
            lifetimes.keep_alive(school(), g.visit, at_work)
        except OperationalError as error:
            # What was asked for is done, and must not be reported as lost.
            _log.warning("sign-in not prolonged: %s", error.orig)
    return response

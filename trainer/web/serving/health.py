"""For a monitor or a load balancer: can this server read its database?"""

import logging

from flask import Blueprint, Response
from sqlalchemy.exc import SQLAlchemyError

from trainer.school.health import read_the_database
from trainer.web.visitor import public, school

pages = Blueprint("health", __name__)


@pages.get("/health")
@public
def check() -> Response:
    try:
        read_the_database(school())
    except SQLAlchemyError as error:
        logging.getLogger(__name__).error("Unhealthy: %s", getattr(error, "orig", error))
        return Response("unavailable\n", 503, mimetype="text/plain")
    return Response("ok\n", mimetype="text/plain")

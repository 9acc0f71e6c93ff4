"""The cookie by which a browser is known again. It is random, and says nothing of anybody."""

import re
import secrets
from datetime import timedelta

from flask import after_this_request, current_app, g, request
from werkzeug import Response

from trainer.school.throttle import Client
from trainer.web.hooks.connection import is_private
from trainer.web.visitor import become

_KEPT_FOR = timedelta(days=365)


def _cookie_name() -> str:
    return f"{current_app.config['SESSION_COOKIE_NAME']}-browser"


def client() -> Client:
    if "browser" not in g:
        kept = request.cookies.get(_cookie_name(), "")
        g.browser = kept if re.fullmatch("[0-9a-f]{32}", kept) else secrets.token_hex(16)
    return Client(is_private(), g.browser)


def welcome(token: str) -> None:
    """Begin the sign-in of somebody who has given their password."""
    become(token)

    @after_this_request
    def remember(response: Response) -> Response:
        secure = current_app.config["SESSION_COOKIE_SECURE"]
        response.set_cookie(
            _cookie_name(), g.browser, _KEPT_FOR, secure=secure, httponly=True, samesite="Lax"
        )
        return response

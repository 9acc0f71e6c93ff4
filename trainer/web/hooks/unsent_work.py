"""What a browser's scripts need to keep one person's unsent work apart from the next one's."""

import hmac
import re
from contextlib import suppress

from flask import Blueprint, Response, current_app, g, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf
from werkzeug.exceptions import RequestEntityTooLarge

from trainer.web.visitor import me, signed_in

pages = Blueprint("device", __name__, url_prefix="/device")
_RECEIPT = re.compile(r"[0-9a-z]{1,40}")
_RECEIPT_SECONDS = 14 * 24 * 3600
_FOR_GOOD = (403, 404)


@pages.app_template_global()
def owner_name() -> str:
    """An id would not do: it comes round again in a demo or another school at the same address."""
    key = current_app.config["SECRET_KEY"].encode()
    return hmac.new(key, b"owner %d" % me().id, "sha256").hexdigest()[:16]


@pages.get("/holder")
@signed_in
def holder() -> ResponseReturnValue:
    """Who is signed in now, with the token that a new sign-in has changed."""
    return {"owner": owner_name(), "csrf": generate_csrf()}


@pages.after_app_request
def _with_receipt(response: Response) -> Response:
    """Tells the next page what became of a form, so that the browser does not offer it again."""
    refused = response.status_code in _FOR_GOOD and request.method == "POST" and g.get("person")
    if refused or (g.get("csrf_valid") and response.status_code < 500):
        with suppress(RequestEntityTooLarge):  # a refusal comes before the form is read
            if _RECEIPT.fullmatch(receipt := request.form.get("receipt", "")):
                response.set_cookie(
                    f"receipt-{receipt}",
                    "refused" if refused else "1",
                    max_age=_RECEIPT_SECONDS,
                    secure=request.is_secure,
                    samesite="Lax",
                )
    return response

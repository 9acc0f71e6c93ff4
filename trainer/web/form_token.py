"""A token for each form that is shown, so that one sent twice is acted on once."""

import secrets

from flask import abort, request


def new_token() -> str:
    return secrets.token_urlsafe(12)


def once() -> str:
    token = request.form.get("once", "")
    return token if 0 < len(token) <= 40 and token.isprintable() else abort(400)

"""Before each view: find who is signed in, and hold them to the view's marks."""

import logging

from flask import (
    abort,
    current_app,
    g,
    make_response,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from werkzeug import Response

from trainer.school import access
from trainer.store.people import Role
from trainer.web.visitor import ANYONE, from_the_table, is_trusted, lang, me, school
from trainer.words.language import later

_NEEDS_TRUST = later(
    "This is not open to a paired phone, or without encryption. "
    "Sign in with your password on the computer that runs Dealer Trainer."
)
_log = logging.getLogger(__name__)


def _needs_trust(marked: dict[str, object]) -> bool:
    as_admin = (request.view_args or {}).get("area") == "people"
    as_admin = as_admin or marked["open_to"] == {Role.ADMIN}
    return as_admin or "trusted_only" in marked


def refuse_untrusted() -> Response:
    _log.warning("refused to an untrusted sign-in: person=%s page=%s", me().id, request.endpoint)
    page = render_template("access/refused.html", message=lang().say(_NEEDS_TRUST))
    return make_response(page, 403)


def admit_visitor() -> Response | None:
    if request.endpoint == "static":
        return None
    token = session.get("sign_in")
    g.visit = access.identify(school(), token) if token else None
    g.person = g.visit and g.visit.person
    if request.endpoint is None:
        return None
    marked = vars(current_app.view_functions[request.endpoint])
    allowed = marked.get("open_to", frozenset())
    if allowed == ANYONE:
        return None
    if g.person is None:
        if from_the_table():
            abort(401)
        wanted = request.full_path.rstrip("?") if request.method == "GET" else "/"
        return redirect(url_for("entry.sign_in", next=None if wanted == "/" else wanted))
    if not g.person.roles & allowed:
        abort(403)
    if g.visit.must_add_app and request.endpoint != "account.add_app":
        if from_the_table():
            abort(401)  # so that the script keeps what it was sending
        return redirect(url_for("account.add_app"), 303)
    if _needs_trust(marked) and not is_trusted():
        return refuse_untrusted()
    if size := marked.get("takes_up_to"):
        request.max_content_length = request.max_form_memory_size = size
    return None

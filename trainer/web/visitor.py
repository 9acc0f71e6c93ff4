"""Who is asking, in which language, and whether the page is open to them."""

import re
from collections.abc import Callable
from datetime import tzinfo
from typing import TypeVar, cast

from flask import abort, current_app, g, redirect, request, session, url_for
from werkzeug import Response

from trainer.school import School, access
from trainer.store.people import Person, Role
from trainer.words.language import LANGUAGES, Language, language

_View = TypeVar("_View", bound=Callable[..., object])
LARGEST_REQUEST = 20 * 1024 * 1024
_ANYONE = "anyone"
_LOCAL = re.compile(r"/(?!/)[\w/?=&%#.-]*", re.ASCII)


def open_to(*roles: Role) -> Callable[[_View], _View]:
    """For those who hold one of these roles. A page that states no rule is closed."""

    def mark(view: _View) -> _View:
        vars(view)["open_to"] = frozenset(roles)
        return view

    return mark


signed_in = open_to(*Role)


def public(view: _View) -> _View:
    vars(view)["open_to"] = _ANYONE
    return view


def takes_up_to(size: int) -> Callable[[_View], _View]:
    """For an upload or a long form, in bytes. Other pages take very little."""
    assert size <= LARGEST_REQUEST

    def mark(view: _View) -> _View:
        vars(view)["takes_up_to"] = size
        return view

    return mark


def school() -> School:
    return cast(School, current_app.extensions["school"])


def me() -> Person:
    return cast(Person, g.person)


def lang() -> Language:
    if "lang" not in g:
        chosen = g.get("person") and g.person.language
        preferred = (tag[:2].lower() for tag, quality in request.accept_languages if quality)
        usual = (code for code in preferred if code in LANGUAGES)
        g.lang = language(chosen or session.get("language") or next(usual, "en"))
    return cast(Language, g.lang)


def spoken(words: Callable[..., object]) -> Callable[..., object]:
    """For templates: the function, with the visitor's language as its first argument."""
    return lambda *args, **values: words(lang(), *args, **values)


def zone() -> tzinfo:
    if "zone" not in g:
        g.zone = school().zone
    return cast(tzinfo, g.zone)


def from_the_table() -> bool:
    """The drill's script is asking, and wants a fragment or a message rather than a page."""
    return "X-Table" in request.headers


def admit_visitor() -> Response | None:
    if request.endpoint == "static":
        return None
    token = session.get("sign_in")
    g.person = access.identify(school(), token) if token else None
    if request.endpoint is None:
        return None
    marked = vars(current_app.view_functions[request.endpoint])
    allowed = marked.get("open_to", frozenset())
    if allowed == _ANYONE:
        return None
    if g.person is None:
        if from_the_table():
            abort(401)
        wanted = request.full_path.rstrip("?") if request.method == "GET" else "/"
        return redirect(url_for("entry.sign_in", next=None if wanted == "/" else wanted))
    if not g.person.roles & allowed:
        abort(403)
    if size := marked.get("takes_up_to"):
        request.max_content_length = request.max_form_memory_size = size
    return None


def become(token: str | None) -> None:
    """Begin or end a sign-in. The CSRF token goes with the old one."""
    if previous := session.get("sign_in"):
        access.sign_out(school(), previous)
    chosen = session.get("language")
    session.clear()
    session.update(
        {name: value for name, value in (("sign_in", token), ("language", chosen)) if value}
    )


def onward(target: str | None) -> Response:
    """Redirect to a page of this app, and nowhere else."""
    return redirect(target if target and _LOCAL.fullmatch(target) else url_for("entry.home"), 303)

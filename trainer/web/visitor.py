"""Who is asking and in which language, and the marks that say whom a view is for."""

import logging
import re
from collections.abc import Callable
from datetime import tzinfo
from typing import TypeVar, cast

from flask import (
    current_app,
    g,
    redirect,
    request,
    session,
    url_for,
)
from sqlalchemy.exc import OperationalError
from werkzeug import Response

from trainer.school import School, access
from trainer.store.people import Person, Role
from trainer.store.tokens import Kind
from trainer.web.hooks.connection import is_private
from trainer.words.language import LANGUAGES, Language, language

_View = TypeVar("_View", bound=Callable[..., object])
LARGEST_REQUEST = 20 * 1024 * 1024
STAFF = (Role.SUPERVISOR, Role.PIT_BOSS, Role.ADMIN)
ANYONE = "anyone"
_LOCAL = re.compile(r"/(?!/)[\w/?=&%#.-]*", re.ASCII)
_log = logging.getLogger(__name__)


def open_to(*roles: Role) -> Callable[[_View], _View]:
    """For those who hold one of these roles. A page that states no rule is closed."""

    def mark(view: _View) -> _View:
        vars(view)["open_to"] = frozenset(roles)
        return view

    return mark


signed_in = open_to(*Role)


def public(view: _View) -> _View:
    vars(view)["open_to"] = ANYONE
    return view


def trusted_only(view: _View) -> _View:
    """For what a copied sign-in could turn into lasting access. An admin's pages need no mark."""
    vars(view)["trusted_only"] = True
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
    try:  # one look at `g`, since a page asks hundreds of times
        spoken: Language = g.lang
    except AttributeError:
        spoken = g.lang = language(_wanted_language())
    return spoken


def _wanted_language() -> str:
    if chosen := (g.get("person") and g.person.language) or session.get("language"):
        return str(chosen)
    preferred = (tag[:2].lower() for tag, quality in request.accept_languages if quality)
    return next((code for code in preferred if code in LANGUAGES), "en")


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


def is_trusted() -> bool:
    """This sign-in was made with a password, and nobody on the network can have copied it."""
    return g.visit.kind != Kind.PAIRED and (is_private() or current_app.config["DEMO"])


def usable_roles() -> frozenset[Role]:
    roles = me().roles
    return roles - {Role.ADMIN} if Role.ADMIN in roles and not is_trusted() else roles


def become(token: str | None) -> None:
    """Begin or end a sign-in. The CSRF token goes with the old one."""
    if previous := session.get("sign_in"):
        try:
            access.sign_out(school(), previous)
        except OperationalError as error:
            # A full disk must not keep anybody signed in on a shared phone.
            _log.error("sign-in left to expire: %s", error.orig)
    chosen = session.get("language")
    session.clear()
    session.update(
        {name: value for name, value in (("sign_in", token), ("language", chosen)) if value}
    )


def onward(target: str | None) -> Response:
    """Redirect to a page of this app, and nowhere else."""
    return redirect(target if target and _LOCAL.fullmatch(target) else url_for("entry.home"), 303)

"""Put the app together."""

from hashlib import sha256
from importlib import import_module
from pkgutil import walk_packages

from flask import Blueprint, Flask, Response, request
from flask_wtf import CSRFProtect
from werkzeug.routing import IntegerConverter, Map

from trainer import web
from trainer.school import School
from trainer.web.folders import ASSETS
from trainer.web.templating import install_helpers
from trainer.web.typed import LARGEST_ID
from trainer.web.visitor import admit_visitor

_YEAR = 365 * 24 * 3600
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Trainer": "1",  # so that a script does not take a Wi-Fi's login page for a reply
}


class _IdConverter(IntegerConverter):
    def __init__(self, url_map: Map) -> None:
        super().__init__(url_map, min=1, max=LARGEST_ID)


def create_app(school: School, secret_key: str, *, demo: bool = False) -> Flask:
    app = Flask(
        "trainer",
        template_folder=ASSETS / "templates",
        static_folder=ASSETS / "static",
        static_url_path=f"/static/{_static_digest()}",
    )
    app.config.update(
        DEMO=demo,
        SECRET_KEY=secret_key,
        # Cookies ignore the port, so the demo must not share the real app's name.
        SESSION_COOKIE_NAME="trainer-demo" if demo else "trainer",
        SESSION_COOKIE_SAMESITE="Lax",
        # The token lives as long as the sign-in, so that a slow answer is never lost to it.
        WTF_CSRF_TIME_LIMIT=None,
        WTF_I18N_ENABLED=False,
        MAX_CONTENT_LENGTH=64 * 1024,
        SEND_FILE_MAX_AGE_DEFAULT=_YEAR,
    )
    app.extensions["school"] = school
    app.url_map.converters["id"] = _IdConverter
    app.before_request(admit_visitor)
    CSRFProtect(app)
    app.after_request(_with_headers)
    install_helpers(app)
    _register_pages(app, with_demo=demo)
    return app


def _register_pages(app: Flask, with_demo: bool) -> None:
    """Every module here that has a blueprint named `pages`."""
    for found in walk_packages(web.__path__, "trainer.web."):
        pages = getattr(import_module(found.name), "pages", None)
        if isinstance(pages, Blueprint) and (with_demo or pages.name != "demo"):
            app.register_blueprint(pages)


def _static_digest() -> str:
    """Part of each static file's address, so that browsers may keep a file until it changes."""
    files = sorted(path for path in (ASSETS / "static").rglob("*") if path.is_file())
    return sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:10]


def _with_headers(response: Response) -> Response:
    response.headers.extend(_HEADERS)
    if request.endpoint != "static":
        response.headers["Cache-Control"] = "no-store"
    return response

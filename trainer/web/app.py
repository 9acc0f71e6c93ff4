"""Put the app together."""

import mimetypes
from hashlib import sha256
from importlib import import_module
from pkgutil import walk_packages

from flask import Blueprint, Flask
from flask_wtf import CSRFProtect
from werkzeug.routing import IntegerConverter, Map

from trainer import web
from trainer.school import School
from trainer.web.form_input import LARGEST_ID
from trainer.web.hooks.admission import admit_visitor
from trainer.web.hooks.connection import refuse_misdirected
from trainer.web.hooks.security_headers import with_headers
from trainer.web.serving import server_log
from trainer.web.serving.folders import ASSETS
from trainer.web.serving.reach import BehindProxy, Reach
from trainer.web.templating import install_helpers

_YEAR = 365 * 24 * 3600
# Windows takes these from its registry, where a wrong one would stop every script.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class _App(Flask):
    def log_exception(self, exc_info: tuple[object, BaseException | None, object]) -> None:
        server_log.log_failure(exc_info[1])


class _IdConverter(IntegerConverter):
    def __init__(self, url_map: Map) -> None:
        super().__init__(url_map, min=1, max=LARGEST_ID)


def create_app(
    school: School, secret_key: str, *, demo: bool = False, reach: Reach | None = None
) -> Flask:
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    https = isinstance(reach, BehindProxy)
    # Cookies ignore the port, so the demo must not share the real app's name.
    cookie = "trainer-demo" if demo else "trainer"
    app = _App(
        "trainer",
        template_folder=ASSETS / "templates",
        static_folder=ASSETS / "static",
        static_url_path=f"/static/{_static_digest()}",
    )
    app.config.update(
        DEMO=demo,
        SECRET_KEY=secret_key,
        SESSION_COOKIE_NAME=f"__Host-{cookie}" if https else cookie,
        SESSION_COOKIE_SECURE=https,
        SESSION_COOKIE_SAMESITE="Lax",
        # The token lives as long as the sign-in, so that a slow answer is never lost to it.
        WTF_CSRF_TIME_LIMIT=None,
        WTF_I18N_ENABLED=False,
        MAX_CONTENT_LENGTH=64 * 1024,
        SEND_FILE_MAX_AGE_DEFAULT=_YEAR,
    )
    app.extensions["school"] = school
    app.extensions["reach"] = reach or Reach()
    app.url_map.converters["id"] = _IdConverter
    app.before_request(server_log.start_the_clock)
    app.before_request(refuse_misdirected)
    app.before_request(admit_visitor)
    CSRFProtect(app)
    app.after_request(with_headers)
    app.after_request(server_log.log_if_notable)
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

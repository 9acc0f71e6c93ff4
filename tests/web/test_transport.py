import mimetypes

import pytest
from flask import Flask

from trainer.web.app import create_app
from trainer.web.hooks.connection import is_private

PHONE = {"REMOTE_ADDR": "192.168.1.30"}
HERE = {"REMOTE_ADDR": "127.0.0.1"}


@pytest.mark.parametrize(
    ("address", "environ", "private"),
    [
        ("http://127.0.0.1:8000", HERE, True),
        ("http://localhost:8000", HERE, True),
        ("http://[::1]:8000", {"REMOTE_ADDR": "::1"}, True),
        ("https://trainer.example", PHONE, True),
        ("http://192.168.1.20:8000", PHONE, False),
        ("http://localhost:8000", PHONE, False),
        ("http://trainer.example", HERE, False),
        ("http://127.0.0.1:8000", {**HERE, "HTTP_X_FORWARDED_FOR": "192.168.1.30"}, False),
        ("http://127.0.0.1:8000", {**HERE, "HTTP_X_FORWARDED_PROTO": "https"}, False),
        ("http://127.0.0.1:8000", {**HERE, "SERVER_PROTOCOL": "HTTP/1.0"}, False),
    ],
)
def test_only_https_and_this_machine_are_private(address, environ, private):
    with Flask(__name__).test_request_context(base_url=address, environ_overrides=environ):
        assert is_private() is private


@pytest.mark.parametrize(
    "host", ["other.example", "localhost.other.example", "127.0.0.1.example", "a@localhost", "["]
)
@pytest.mark.parametrize("path", ["/sign-in", "/nowhere", "//sign-in"])
def test_another_name_for_this_computer_gets_no_page_cookie_or_redirect(visit, host, path):
    reply = visit().get(path, environ_overrides={"HTTP_HOST": host})
    assert (reply.status_code, reply.mimetype) == (421, "text/plain")
    assert not {"Set-Cookie", "Location"} & set(reply.headers.keys())


@pytest.mark.parametrize("path", ["/sign-in", "/nowhere", "/drills", "/health"])
def test_every_kind_of_reply_has_the_headers(visit, path):
    headers = visit().get(path).headers
    policy = dict(each.split(" ", 1) for each in headers["Content-Security-Policy"].split("; "))
    assert set(policy.values()) == {"'self'", "'none'"}
    assert policy["object-src"] == policy["base-uri"] == policy["frame-ancestors"] == "'none'"
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Referrer-Policy"] == headers["Cross-Origin-Opener-Policy"] == "same-origin"
    assert "Strict-Transport-Security" not in headers


def test_a_script_is_served_as_one_whatever_the_system_calls_it(school):
    mimetypes.add_type("text/plain", ".js")
    app = create_app(school, "a key")
    with app.test_client().get(f"{app.static_url_path}/js/phones.js") as reply:
        assert reply.mimetype == "text/javascript"

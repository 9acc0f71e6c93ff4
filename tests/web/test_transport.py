import pytest
from flask import Flask

from trainer.web.transport import is_private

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

"""How a request reached the app, and where other devices reach it."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import current_app, request

_RELAY_HEADERS = (
    "Forwarded",
    "Via",
    "X-Forwarded-For",
    "X-Forwarded-Host",
    "X-Forwarded-Proto",
    "X-Real-IP",
)


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def is_private() -> bool:
    """Nobody on a network could read this request: it came over HTTPS, or from this machine."""
    if request.is_secure:
        return True
    # An unconfigured nginx adds no header, but speaks HTTP/1.0, which no browser does.
    relayed = request.environ["SERVER_PROTOCOL"] == "HTTP/1.0" or any(
        header in request.headers for header in _RELAY_HEADERS
    )
    host = urlsplit(request.host_url).hostname
    return is_loopback(request.remote_addr) and is_loopback(host) and not relayed


def public_address() -> str:
    """Where other devices reach the app, with no trailing slash."""
    return current_app.config.get("PUBLIC_ADDRESS") or request.host_url.rstrip("/")

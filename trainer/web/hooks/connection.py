"""How a request reached the app, and where other devices reach it."""

import logging
from typing import cast

from flask import Response, current_app, request

from trainer.store.people import Person
from trainer.web.serving.bilingual import in_both
from trainer.web.serving.reach import BehindProxy, Reach, host_name, is_loopback
from trainer.words.language import later

_RELAY_HEADERS = (
    "Forwarded",
    "Via",
    "X-Forwarded-For",
    "X-Forwarded-Host",
    "X-Forwarded-Proto",
    "X-Real-IP",
)
_MISDIRECTED = later("Dealer Trainer is not served at this address. Ask for the right one.")
_log = logging.getLogger(__name__)


def reach() -> Reach:
    return cast(Reach, current_app.extensions["reach"])


def is_private() -> bool:
    """Nobody on a network could read this request: it came over HTTPS, or from this machine."""
    if request.is_secure:
        return True
    # An unconfigured nginx adds no header, but speaks HTTP/1.0, which no browser does.
    relayed = request.environ["SERVER_PROTOCOL"] == "HTTP/1.0" or any(
        header in request.headers for header in _RELAY_HEADERS
    )
    return is_loopback(request.remote_addr) and is_loopback(host_name(request)) and not relayed


def staff_address() -> str:
    """Where a staff password is accepted, with no trailing slash."""
    # A browser on this machine keeps its own name for it: the cookies go with the name.
    return request.host_url.rstrip("/") if is_private() else reach().staff_address


def way_to_privacy() -> str | None:
    """For the laptop's own browser, if it has opened the address that is meant for phones."""
    is_here = request.remote_addr == host_name(request) and not is_loopback(request.remote_addr)
    return reach().staff_address if is_here else None


def public_address() -> str:
    """Where other devices reach the app, with no trailing slash."""
    return reach().public_address or staff_address()


def address_for(person: Person) -> str:
    """Where this person can choose a password."""
    return staff_address() if person.is_staff else public_address()


def refuse_misdirected() -> Response | None:
    """A monitor may ask for the app's health under any name."""
    if reach().admits(request) or request.endpoint == "health.check":
        return None
    if isinstance(reach(), BehindProxy):
        advice = f"The proxy must pass on the Host of {public_address()}, and X-Forwarded-Proto."
    else:
        advice = "Other devices need --classroom and the local network, or --behind-proxy."
    _log.warning("Refused a request for %s://%.100s. %s", request.scheme, request.host, advice)
    return Response("\n".join(in_both(_MISDIRECTED)), 421, mimetype="text/plain")

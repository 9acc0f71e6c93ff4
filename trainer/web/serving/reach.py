"""The three ways of serving: who can reach the app, and under which names."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Request

from trainer.web.serving.network_adapters import Adapter, adapters

LOOPBACK = "127.0.0.1"
_HTTPS = re.compile(r"https://([a-z0-9]([a-z0-9.-]*[a-z0-9])?)(?::([1-9]\d{0,4}))?/?", re.ASCII)


class BadAddressError(ValueError):
    pass


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def host_name(request: Request) -> str | None:
    try:
        return urlsplit(f"//{request.host}").hostname
    except ValueError:
        return None


class Reach:
    """This computer alone. Any other name in a request is a web page's attempt at rebinding."""

    listens_on = LOOPBACK
    port = 8000

    @property
    def staff_address(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"

    @property
    def public_address(self) -> str | None:
        return None

    def admits(self, request: Request) -> bool:
        return is_loopback(host_name(request))


class Classroom(Reach):
    """The local network, over plain HTTP."""

    listens_on = "0.0.0.0"  # so that a new address needs no restart

    def __init__(self, wanted: str | None = None) -> None:
        """`wanted` is an adapter's name or address. That adapter is followed if it changes."""
        self.adapters = adapters()
        named = (
            each
            for each in self.adapters
            if wanted and wanted.lower() in (each.ip, each.name.lower())
        )
        self._wanted = next(named, None)
        if wanted and not self._wanted:
            listed = ", ".join(map(str, self.adapters)) or "none"
            raise BadAddressError(f"This computer has no address {wanted!r}. It has: {listed}.")

    def look_again(self) -> None:
        self.adapters = adapters()

    @property
    def chosen(self) -> Adapter | None:
        found, wanted = self.adapters, self._wanted
        if wanted in found:
            return wanted
        fit = (
            each for each in found if (each.name == wanted.name if wanted else not each.is_virtual)
        )
        return next(fit, None)

    @property
    def others(self) -> list[Adapter]:
        return [each for each in self.adapters if each != self.chosen]

    def address_on(self, adapter: Adapter) -> str:
        return f"http://{adapter.ip}:{self.port}"

    @property
    def public_address(self) -> str | None:
        chosen = self.chosen
        return self.address_on(chosen) if chosen else None

    def admits(self, request: Request) -> bool:
        host, peer = host_name(request), ip_address(request.remote_addr or LOOPBACK)
        named = is_loopback(host) or any(host == each.ip for each in self.adapters)
        # A laptop with a public address is still not open to the internet.
        near = not peer.is_global or any(peer in each.interface.network for each in self.adapters)
        return named and near


class BehindProxy(Reach):
    """HTTPS, by way of a reverse proxy on this machine."""

    def __init__(self, address: str) -> None:
        parts = _HTTPS.fullmatch(address.lower())
        if not parts or int(parts[3] or 443) > 65535:
            raise BadAddressError(
                "--behind-proxy takes the address that people open, with no path, "
                "such as https://trainer.example.com."
            )
        self._host = parts[1] if parts[3] in (None, "443") else f"{parts[1]}:{parts[3]}"

    @property
    def staff_address(self) -> str:
        return f"https://{self._host}"

    @property
    def public_address(self) -> str:
        return self.staff_address

    def admits(self, request: Request) -> bool:
        return request.is_secure and request.host.lower() == self._host

"""Which of this computer's addresses a phone in the same room is likeliest to reach."""

import re
from ipaddress import IPv4Interface
from typing import NamedTuple

import ifaddr

# Matched against the system's name for an adapter and, on Windows, its maker's description.
_VIRTUAL = re.compile(
    r"^(br-|cni|docker|ipsec|lxc|lxd|podman|ppp|tap|u?tun|vbox|veth|virbr|vmnet|vnic|wg|zt)"
    r"|anyconnect|bluetooth|fortinet|hamachi|hyper-v|loopback|lynx|pangp|tailscale|tap-|tunnel"
    r"|virtual|vmware|vpn|wintun|wireguard|zerotier",
    re.IGNORECASE,
)
_HOTSPOT = re.compile(r"wi-fi direct|hosted network|^bridge100", re.IGNORECASE)
_WIFI = re.compile(r"^wl|^en0\b|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)


class Adapter(NamedTuple):
    name: str
    description: str
    interface: IPv4Interface

    def __str__(self) -> str:
        return f"{self.ip} ({self.name})"

    @property
    def ip(self) -> str:
        return str(self.interface.ip)

    def _is(self, kind: re.Pattern[str]) -> bool:
        return any(map(kind.search, (self.name, self.description)))

    @property
    def is_virtual(self) -> bool:
        """A VPN or a virtual machine's network, which no phone is on."""
        return self._is(_VIRTUAL) and not self._is(_HOTSPOT)

    @property
    def rank(self) -> tuple[bool, bool, int]:
        kind = 1 if self._is(_HOTSPOT) else 0 if self._is(_WIFI) else 2
        return self.is_virtual, self.interface.is_global, kind


def adapters() -> list[Adapter]:
    """Those on a network, best first: Wi-Fi, this computer's own hotspot, a cable."""
    found = (
        Adapter(each.nice_name, card.nice_name, IPv4Interface((each.ip, each.network_prefix)))
        for card in ifaddr.get_adapters()
        for each in card.ips
        if each.is_IPv4
    )
    # Windows gives an unplugged adapter a link-local address.
    usable = (
        each for each in found if not (each.interface.is_loopback or each.interface.is_link_local)
    )
    return sorted(usable, key=lambda each: each.rank)

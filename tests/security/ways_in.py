"""Phones on the classroom's Wi-Fi, and authenticator apps."""

import pyotp

from tests.web.house_forms import soup
from tests.web.visitors import PASSWORD

APP = "/account/authenticator"


def on_the_wifi(visitor):
    visitor.client.environ_base["REMOTE_ADDR"] = "192.168.1.30"
    return visitor


def pairing_code(laptop):
    return soup(laptop.post("/account/pair")).select_one("#code").text


def paired_phone(visit, laptop):
    phone = on_the_wifi(visit())
    assert phone.post("/pair", code=pairing_code(laptop)).status_code == 303
    return phone


def set_up_page(visitor):
    """Its address, and the key that it shows."""
    address = visitor.get(APP).location
    return address, key_at(visitor, address)


def key_at(visitor, address):
    return soup(visitor.get(address)).select_one("#key").text.replace(" ", "")


class App:
    """Set up as a person does it, from the key on the page."""

    def __init__(self, visitor, clock):
        (address, self.key), self.clock = set_up_page(visitor), clock
        assert visitor.post(address, code=self.code(), current=PASSWORD).status_code == 303

    def code(self):
        return pyotp.TOTP(self.key).at(self.clock())

    def next_code(self):
        self.clock.advance(seconds=30)
        return self.code()

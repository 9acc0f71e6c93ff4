"""The app's address as a QR code, for a projector. It needs no sign-in, and shows no record."""

import segno
from flask import Blueprint, render_template
from markupsafe import Markup

from trainer.web.hooks.connection import is_private, reach
from trainer.web.serving.reach import Classroom
from trainer.web.visitor import public
from trainer.words.language import LANGUAGES, language, later

pages = Blueprint("phones", __name__)

SAME_WIFI = later("Join the same Wi-Fi as this computer, then scan the QR or type the address.")
NOT_ENCRYPTED = later(
    "The traffic is not encrypted: others on this network could read it. "
    "Choose a password that you use nowhere else."
)
NO_NETWORK = later(
    "This computer is on no network that phones can reach. "
    "Connect it to the Wi-Fi, and the address will appear here."
)
_SCAN = later("Scan the QR or type the address.")
_CLOSED = later("Only this computer can open the app. For phones, start it with “--classroom”.")


def qr_code(address: str) -> Markup:
    return Markup(segno.make_qr(address, error="m").svg_inline(omitsize=True))


@pages.get("/phones")
@public
def address() -> str:
    room, shown = reach(), reach().public_address
    if isinstance(room, Classroom):
        advice, caution = (SAME_WIFI, NOT_ENCRYPTED) if shown else (NO_NETWORK, None)
        others = [(each.name, room.address_on(each)) for each in room.others if is_private()]
    else:
        advice, caution, others = _SCAN if shown else _CLOSED, None, []
    return render_template(
        "phones.html",
        address=shown,
        advice=advice,
        caution=caution,
        others=others,
        qr=qr_code,
        languages=list(map(language, LANGUAGES)),
    )

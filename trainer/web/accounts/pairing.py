"""Pairing a staff phone: the laptop shows a code, and the phone takes it."""

from flask import Blueprint, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.school import RefusedError, pairing
from trainer.web.hooks.connection import public_address, reach
from trainer.web.serving.phones import qr_code
from trainer.web.visitor import STAFF, become, lang, onward, open_to, public, school, trusted_only

pages = Blueprint("pairing", __name__)


@pages.post("/account/pair")
@open_to(*STAFF)
@trusted_only
def show_code() -> ResponseReturnValue:
    code = pairing.new_code(school(), g.visit)
    return render_template(
        "access/pairing_code.html",
        code=code,
        qr=qr_code(public_address() + url_for(".scanned", code=code)),
        address=public_address() + url_for(".pair"),
        reachable=bool(reach().public_address),
        minutes=pairing.CODE_LASTS.seconds // 60,
    )


def _asking(code: str, refusal: RefusedError | None = None) -> ResponseReturnValue:
    error = refusal and refusal.explain(lang())
    page = render_template("access/pair.html", code=code, holder=None, error=error)
    return page, 400 if error else 200


@pages.route("/pair", methods=["GET", "POST"])
@public
def pair() -> ResponseReturnValue:
    code = request.form.get("code", "")
    if request.method != "POST":
        return _asking(code)
    try:
        become(pairing.pair(school(), code))
    except RefusedError as refusal:
        return _asking(code, refusal)
    return onward(None)


@pages.get("/pair/<code>")
@public
def scanned(code: str) -> ResponseReturnValue:
    """Only asks, because a camera app may fetch an address to preview it."""
    try:
        holder = pairing.holder(school(), code)
    except RefusedError as refusal:
        return _asking("", refusal)
    return render_template("access/pair.html", code=code, holder=holder, error=None)

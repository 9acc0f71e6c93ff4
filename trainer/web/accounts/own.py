"""A person's own password, authenticator app and sign-ins."""

import hmac
from base64 import b32encode

import pyotp
from flask import (
    Blueprint,
    current_app,
    flash,
    g,
    redirect,
    request,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue
from itsdangerous import BadSignature, TimestampSigner

from trainer.school import access, authenticators
from trainer.web import forms
from trainer.web.accounts.known_browser import client, welcome
from trainer.web.form_token import new_token
from trainer.web.hooks.admission import refuse_untrusted
from trainer.web.navigation import staying_in_the_area
from trainer.web.serving.phones import qr_code
from trainer.web.visitor import (
    STAFF,
    is_trusted,
    lang,
    me,
    onward,
    open_to,
    school,
    signed_in,
    trusted_only,
)

pages = Blueprint("account", __name__, url_prefix="/account")
_RELOAD_SECONDS = 600


def _carry_on_as(token: str) -> None:
    with staying_in_the_area():
        welcome(token)


def _changed(token: str, news: str) -> ResponseReturnValue:
    _carry_on_as(token)
    flash(news)
    return redirect(url_for(".own"), 303)


@pages.route("", methods=["GET", "POST"])
@signed_in
def own() -> ResponseReturnValue:
    form, limited = forms.ChangePasswordForm(), me().is_staff and not is_trusted()
    if limited and form.is_submitted():
        return refuse_untrusted()
    if form.validate_on_submit():
        given = form.data["current"], form.data["password"]
        with forms.showing_refusal(form):
            return _changed(
                access.change_password(school(), me(), *given, client()),
                lang().say("Your password is changed, and your other sign-ins have ended."),
            )
    sign_ins = access.sign_ins_of(school(), me().id, session["sign_in"])
    return forms.page_with(form, "account.html", sign_ins=sign_ins, limited=limited)


@pages.post("/sign-ins/<id:sign_in_id>/end")
@signed_in
def end_sign_in(sign_in_id: int) -> ResponseReturnValue:
    access.revoke(school(), me(), me().id, only=sign_in_id)
    flash(lang().say("That sign-in has ended."))
    return redirect(url_for(".own"), 303)


class _VisitSigner(TimestampSigner):
    """For this sign-in alone, and by the school's clock."""

    def __init__(self) -> None:
        super().__init__(current_app.config["SECRET_KEY"], salt=f"visit {session['sign_in']}")

    def get_timestamp(self) -> int:
        return int(school().now().timestamp())


def _seed_for(sealed: str) -> str | None:
    """A reload shows the same key, since a phone may reload the page while its app is in front.

    A new visit has another, and so has an old address from a link or the browser's history.
    Otherwise somebody at an unattended screen could read the key that will be used.
    """
    try:
        visit = _VisitSigner().unsign(sealed, None if request.method == "POST" else _RELOAD_SECONDS)
    except BadSignature:
        return None
    key = current_app.config["SECRET_KEY"].encode()
    return b32encode(hmac.digest(key, b"app " + visit, "sha256")[:20]).decode()


@pages.route("/authenticator", methods=["GET", "POST"])
@open_to(*STAFF)
@trusted_only
def add_app() -> ResponseReturnValue:
    if g.visit.has_app:
        return redirect(url_for(".own"), 303)
    if not (seed := _seed_for(request.args.get("n", ""))):
        return redirect(url_for(".add_app", n=_VisitSigner().sign(new_token()).decode()), 303)
    form = forms.PasswordAndCodeForm()
    if form.validate_on_submit():
        given = form.data["code"], form.data["current"]
        with forms.showing_refusal(form):
            _carry_on_as(authenticators.set_up(school(), me(), seed, *given, client()))
            flash(lang().say("Your authenticator app is on, and your other sign-ins have ended."))
            return onward(None if g.visit.must_add_app else url_for(".own"))
    link = pyotp.TOTP(seed, name=me().username, issuer="Dealer Trainer").provisioning_uri()
    return forms.page_with(form, "access/add_app.html", seed=seed, link=link, qr=qr_code(link))


@pages.route("/authenticator/remove", methods=["GET", "POST"])
@open_to(*STAFF)
@trusted_only
def remove_app() -> ResponseReturnValue:
    if not g.visit.has_app:
        return redirect(url_for(".own"), 303)
    form = forms.PasswordAndCodeForm()
    if form.validate_on_submit():
        given = form.data["code"], form.data["current"]
        with forms.showing_refusal(form):
            return _changed(
                authenticators.remove(school(), me(), *given, client()),
                lang().say("Your authenticator app is removed."),
            )
    return forms.page_with(form, "access/remove_app.html")

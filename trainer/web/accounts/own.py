"""A person's own password, authenticator app and sign-ins."""

import re

import pyotp
from flask import Blueprint, abort, flash, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from trainer.school import RefusedError, access, authenticators
from trainer.web import forms
from trainer.web.accounts.known_browser import client, welcome
from trainer.web.serving.phones import qr_code
from trainer.web.visitor import (
    STAFF,
    is_trusted,
    lang,
    me,
    onward,
    open_to,
    refuse_untrusted,
    school,
    signed_in,
    trusted_only,
)

pages = Blueprint("account", __name__, url_prefix="/account")


def _changed(token: str, news: str) -> ResponseReturnValue:
    welcome(token)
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
        try:
            return _changed(
                access.change_password(school(), me(), *given, client()),
                lang().say("Your password is changed, and your other sign-ins have ended."),
            )
        except RefusedError as refusal:
            forms.show_refusal(form, refusal)
    sign_ins = access.sign_ins_of(school(), me().id, session["sign_in"])
    page = render_template("account.html", form=form, sign_ins=sign_ins, limited=limited)
    return page, 400 if form.errors else 200


@pages.post("/sign-ins/<id:sign_in_id>/end")
@signed_in
def end_sign_in(sign_in_id: int) -> ResponseReturnValue:
    access.revoke(school(), me(), me().id, only=sign_in_id)
    flash(lang().say("That sign-in has ended."))
    return redirect(url_for(".own"), 303)


@pages.route("/authenticator", methods=["GET", "POST"])
@open_to(*STAFF)
@trusted_only
def add_app() -> ResponseReturnValue:
    if g.visit.has_app:
        return redirect(url_for(".own"), 303)
    form = forms.AddAppForm()
    # A new key each time, or somebody at an unattended screen could read the one to be used.
    seed = form.seed.data = request.form.get("seed", pyotp.random_base32())
    if not re.fullmatch("[A-Z2-7]{32}", seed):
        abort(400)
    if form.validate_on_submit():
        given = form.data["code"], form.data["current"]
        try:
            welcome(authenticators.set_up(school(), me(), seed, *given, client()))
            flash(lang().say("Your authenticator app is on, and your other sign-ins have ended."))
            return onward(None if g.visit.must_add_app else url_for(".own"))
        except RefusedError as refusal:
            forms.show_refusal(form, refusal)
    qr = qr_code(pyotp.TOTP(seed, name=me().username, issuer="Dealer Trainer").provisioning_uri())
    return render_template("access/add_app.html", form=form, qr=qr), 400 if form.errors else 200


@pages.route("/authenticator/remove", methods=["GET", "POST"])
@open_to(*STAFF)
@trusted_only
def remove_app() -> ResponseReturnValue:
    if not g.visit.has_app:
        return redirect(url_for(".own"), 303)
    form = forms.RemoveAppForm()
    if form.validate_on_submit():
        given = form.data["code"], form.data["current"]
        try:
            return _changed(
                authenticators.remove(school(), me(), *given, client()),
                lang().say("Your authenticator app is removed."),
            )
        except RefusedError as refusal:
            forms.show_refusal(form, refusal)
    return render_template("access/remove_app.html", form=form), 400 if form.errors else 200

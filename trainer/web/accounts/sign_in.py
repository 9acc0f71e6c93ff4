"""Signing in and out, one-time links, and the choice of language."""

from flask import Blueprint, abort, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm

from trainer.school import NotFoundError, RefusedError, access, links, people, proofs
from trainer.store.people import Person
from trainer.web import forms
from trainer.web.accounts.known_browser import client, welcome
from trainer.web.hooks.connection import is_private, way_to_privacy
from trainer.web.navigation import first_page
from trainer.web.visitor import become, lang, me, onward, public, school, signed_in
from trainer.words.language import LANGUAGES, language

pages = Blueprint("entry", __name__)

_LINK_FIELDS = ("password", "username", "name", "all_roles", "code")


@pages.get("/")
@signed_in
def home() -> ResponseReturnValue:
    return redirect(first_page() or url_for("account.own"))


@pages.route("/sign-in", methods=["GET", "POST"])
@public
def sign_in() -> ResponseReturnValue:
    code, code_error = request.form.get("code"), None
    form = forms.SignInForm() if code is None else forms.SignInForm(formdata=None)
    if code is not None:
        try:
            return redirect(url_for(".link", token=links.check_code(school(), code)), 303)
        except RefusedError as refusal:
            code_error = refusal.explain(lang())
    elif form.validate_on_submit():
        with forms.showing_refusal(form):
            return _go_on(
                access.sign_in(school(), form.data["username"], form.data["password"], client())
            )
    return _sign_in_page(form, code_error), 400 if form.errors or code_error else 200


def _sign_in_page(
    form: forms.SignInForm, code_error: str | None = None, link_is_spent: bool = False
) -> str:
    return render_template(
        "sign_in.html",
        form=form,
        unclaimed=links.needs_an_admin(school()),
        is_private=is_private(),
        private_address=way_to_privacy(),
        code_error=code_error,
        link_is_spent=link_is_spent,
    )


def _go_on(entry: access.Entry) -> ResponseReturnValue:
    if entry.needs_code:
        become(entry.token)
        return redirect(url_for(".give_code", next=request.args.get("next")), 303)
    welcome(entry.token)
    return onward(request.args.get("next"))


@pages.route("/sign-in/code", methods=["GET", "POST"])
@public
def give_code() -> ResponseReturnValue:
    token, form = session.get("sign_in", ""), forms.CodeForm()
    if not access.halfway_person(school(), token):
        return redirect(url_for(".sign_in", next=request.args.get("next")), 303)
    if form.validate_on_submit():
        with forms.showing_refusal(form):
            welcome(access.finish_sign_in(school(), token, form.data["code"], client()))
            return onward(request.args.get("next"))
    return forms.page_with(form, "access/code.html")


@pages.post("/sign-out")
@public
def sign_out() -> ResponseReturnValue:
    become(None)
    return redirect(url_for(".sign_in"), 303)


@pages.route("/link/<token>", methods=["GET", "POST"])
@public
def link(token: str) -> ResponseReturnValue:
    try:
        holder = links.link_holder(school(), token)
    except NotFoundError:
        # A trainee who scans yesterday's slip wants to sign in.
        return _sign_in_page(forms.SignInForm(formdata=None), link_is_spent=True), 404
    if holder and holder.language and "language" not in session:
        g.lang = language(holder.language)
    proofs.insist_on_privacy(holder, client())  # before any form invites a password
    form = _link_form(holder)
    if form.validate_on_submit():
        given = {name: form.data[name] for name in _LINK_FIELDS if name in form}
        with forms.showing_refusal(form):
            welcome(links.use_link(school(), token, client=client(), **given))
            return onward(url_for("desk.home") if given.get("all_roles") else None)
    return forms.page_with(form, "link.html", holder=holder)


def _link_form(holder: Person | None) -> FlaskForm:
    if holder is None:
        return forms.FirstAdminForm()
    with_code = access.has_an_app(school(), holder.id)
    return forms.NewPasswordAndCodeForm() if with_code else forms.NewPasswordForm()


@pages.post("/language")
@public
def choose_language() -> ResponseReturnValue:
    code = request.form["language"]
    if code not in LANGUAGES:
        abort(400)
    session["language"] = code
    if g.person:
        people.choose_language(school(), me(), code)
    return onward(request.form.get("next"))

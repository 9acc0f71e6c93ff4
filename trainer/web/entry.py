"""Signing in and out, one-time links, and the choice of language."""

from flask import Blueprint, abort, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from trainer.school import NotFoundError, RefusedError, access, people
from trainer.store.people import Role
from trainer.web.forms import FirstAdminForm, NewPasswordForm, SignInForm
from trainer.web.visitor import become, lang, me, onward, public, school, signed_in
from trainer.words.language import LANGUAGES, language

pages = Blueprint("entry", __name__)

_FIRST_PAGES = {
    Role.TRAINEE: "/today",
    Role.SUPERVISOR: "/floor",
    Role.ADMIN: "/people",
    Role.PIT_BOSS: "/desk",
}


@pages.get("/")
@signed_in
def home() -> ResponseReturnValue:
    page = next(page for role, page in _FIRST_PAGES.items() if role in me().roles)
    return redirect(page)


@pages.route("/sign-in", methods=["GET", "POST"])
@public
def sign_in() -> ResponseReturnValue:
    code, code_error = request.form.get("code"), None
    form = SignInForm() if code is None else SignInForm(formdata=None)
    if code is not None:
        try:
            return redirect(url_for(".link", token=access.check_code(school(), code)), 303)
        except RefusedError as refusal:
            code_error = refusal.explain(lang())
    elif form.validate_on_submit():
        try:
            become(access.sign_in(school(), form.data["username"], form.data["password"]))
            return onward(request.args.get("next"))
        except RefusedError as refusal:
            form.form_errors.append(refusal.explain(lang()))
    unclaimed = access.needs_an_admin(school())
    page = render_template("sign_in.html", form=form, unclaimed=unclaimed, code_error=code_error)
    return page, 400 if form.errors or code_error else 200


@pages.post("/sign-out")
@public
def sign_out() -> ResponseReturnValue:
    become(None)
    return redirect(url_for(".sign_in"), 303)


@pages.route("/link/<token>", methods=["GET", "POST"])
@public
def link(token: str) -> ResponseReturnValue:
    try:
        holder = access.link_holder(school(), token)
    except NotFoundError:
        message = lang().say("This link or slip has been used or has expired. Ask for another.")
        return render_template("error.html", message=message), 404
    if holder and holder.language and "language" not in session:
        g.lang = language(holder.language)
    form = NewPasswordForm() if holder else FirstAdminForm()
    if form.validate_on_submit():
        names = {name: form.data.get(name, "") for name in ("username", "name")}
        become(access.use_link(school(), token, form.data["password"], **names))
        return onward(None)
    return render_template("link.html", form=form, holder=holder), 400 if form.errors else 200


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

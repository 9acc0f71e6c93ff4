"""The admin's pages: add people, change their roles, let them in or shut them out."""

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.school import access, authenticators, links, people
from trainer.store.people import Person, Role
from trainer.web import forms
from trainer.web.groups.accounts import account_page
from trainer.web.groups.forms import NumberedPersonForm
from trainer.web.hooks.connection import address_for
from trainer.web.visitor import become, lang, me, open_to, school

pages = Blueprint("people", __name__, url_prefix="/people")
_DETAILS = ("version", "username", "name", "staff_number", "active")


def _with_link(person: Person, token: str, is_new: bool = False) -> str:
    link = address_for(person) + url_for("entry.link", token=token)
    return render_template(
        "new_link.html",
        person=person,
        link=link,
        token=token,
        days=links.LINK_LASTS.days,
        is_new=is_new,
    )


@pages.route("", methods=["GET", "POST"])
@open_to(Role.ADMIN)
def roll() -> ResponseReturnValue:
    form = forms.NewPersonForm()
    if form.validate_on_submit():
        given = form.data
        with forms.showing_refusal(form):
            made = people.add(school(), given["username"], given["name"], set(given["roles"]), me())
            return _with_link(*made, is_new=True)
    return forms.page_with(form, "people.html", people=people.everyone(school()))


@pages.route("/<id:person_id>", methods=["GET", "POST"])
@open_to(Role.ADMIN)
def edit(person_id: int) -> ResponseReturnValue:
    person = people.find(school(), person_id)
    form = NumberedPersonForm(obj=person if request.method == "GET" else None)
    if form.validate_on_submit():
        given = {name: form.data[name] for name in _DETAILS}
        with forms.showing_refusal(form):
            link = people.change(school(), me(), person_id, roles=set(form.data["roles"]), **given)
            if link:
                flash(lang().say("Saved. They are on the staff now, so they need a new password."))
                return _with_link(people.find(school(), person_id), link)
            flash(lang().say("Saved."))
            gave_it_up = person_id == me().id and Role.ADMIN not in form.data["roles"]
            return redirect(url_for("entry.home" if gave_it_up else ".roll"), 303)
    return account_page("people", person_id, form), 400 if form.errors else 200


@pages.post("/<id:person_id>/link")
@open_to(Role.ADMIN)
def new_link(person_id: int) -> ResponseReturnValue:
    return _with_link(*people.new_link(school(), me(), person_id))


@pages.post("/hand-over")
@open_to(Role.ADMIN)
def hand_over() -> ResponseReturnValue:
    """Whoever takes the keyboard to choose their password must not find the admin signed in."""
    link = url_for("entry.link", token=request.form["code"])
    become(None)
    return redirect(link, 303)


@pages.post("/<id:person_id>/sign-out")
@open_to(Role.ADMIN)
def sign_out(person_id: int) -> ResponseReturnValue:
    access.revoke(school(), me(), person_id)
    flash(lang().say("Every sign-in of this person has ended."))
    return redirect(url_for(".edit", person_id=person_id), 303)


@pages.post("/<id:person_id>/reset-app")
@open_to(Role.ADMIN)
def reset_app(person_id: int) -> ResponseReturnValue:
    authenticators.reset(school(), me(), person_id)
    flash(lang().say("Their authenticator app is reset, and their sign-ins have ended."))
    return redirect(url_for(".edit", person_id=person_id), 303)


@pages.get("/security")
@open_to(Role.ADMIN)
def security() -> ResponseReturnValue:
    return render_template("access/rules.html", apps=authenticators.standing(school()))


@pages.post("/security/app/<any(required, optional):rule>")
@open_to(Role.ADMIN)
def require_app(rule: str) -> ResponseReturnValue:
    authenticators.require(school(), me(), rule == "required")
    flash(lang().say("Saved."))
    return redirect(url_for(".security"), 303)


@pages.post("/security/sign-out")
@open_to(Role.ADMIN)
def sign_everybody_out() -> ResponseReturnValue:
    access.revoke_all_but(school(), g.visit)
    flash(lang().say("Every other sign-in has ended."))
    return redirect(url_for(".security"), 303)

"""The admin's pages: add people, change their roles, let them in or shut them out."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.school import RefusedError, access, people
from trainer.store.people import Person, Role
from trainer.web.forms import NewPersonForm
from trainer.web.groups.accounts import account_page
from trainer.web.groups.forms import NumberedPersonForm
from trainer.web.visitor import lang, me, open_to, school

pages = Blueprint("people", __name__, url_prefix="/people")
_DETAILS = ("version", "username", "name", "staff_number", "active")


def _with_link(person: Person, token: str) -> str:
    link = url_for("entry.link", token=token, _external=True)
    return render_template("new_link.html", person=person, link=link, days=access.LINK_LASTS.days)


@pages.route("", methods=["GET", "POST"])
@open_to(Role.ADMIN)
def roll() -> ResponseReturnValue:
    form = NewPersonForm()
    if form.validate_on_submit():
        given = form.data
        try:
            return _with_link(
                *people.add(school(), given["username"], given["name"], set(given["roles"]), me())
            )
        except RefusedError as refusal:
            form.form_errors.append(refusal.explain(lang()))
    elif not form.is_submitted():
        form.roles.data = [Role.TRAINEE]
    page = render_template("people.html", form=form, people=people.everyone(school()))
    return page, 400 if form.errors else 200


@pages.route("/<id:person_id>", methods=["GET", "POST"])
@open_to(Role.ADMIN)
def edit(person_id: int) -> ResponseReturnValue:
    person = people.find(school(), person_id)
    form = NumberedPersonForm(obj=person if request.method == "GET" else None)
    if form.validate_on_submit():
        given = {name: form.data[name] for name in _DETAILS}
        try:
            people.change(school(), me(), person_id, roles=set(form.data["roles"]), **given)
            flash(lang().say("Saved."))
            gave_it_up = person_id == me().id and Role.ADMIN not in form.data["roles"]
            return redirect(url_for("entry.home" if gave_it_up else ".roll"), 303)
        except RefusedError as refusal:
            form.form_errors.append(refusal.explain(lang()))
    return account_page("people", person_id, form), 400 if form.errors else 200


@pages.post("/<id:person_id>/link")
@open_to(Role.ADMIN)
def new_link(person_id: int) -> ResponseReturnValue:
    return _with_link(*people.new_link(school(), person_id))


@pages.post("/<id:person_id>/sign-out")
@open_to(Role.ADMIN)
def sign_out(person_id: int) -> ResponseReturnValue:
    access.revoke(school(), person_id)
    flash(lang().say("Every sign-in of this person has ended."))
    return redirect(url_for(".edit", person_id=person_id), 303)

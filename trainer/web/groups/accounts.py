"""One person's account: details, slips, leaving, export and erasure."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from werkzeug import Response

from trainer.school import RefusedError, access, accounts, dossier, slips
from trainer.store.people import Role
from trainer.web.downloads import download
from trainer.web.groups.areas import Area, acting, managers
from trainer.web.groups.forms import TraineeForm
from trainer.web.groups.slips import sheet
from trainer.web.visitor import lang, open_to, school, trusted_only

pages = Blueprint("accounts", __name__)
_ACCOUNTS = {"floor": "/trainees/<id:person_id>/account", "people": "/people/<id:person_id>"}
_View = Callable[..., Any]


def _in_both_areas(path: str, *methods: str) -> Callable[[_View], _View]:
    def register(view: _View) -> _View:
        for area, account in _ACCOUNTS.items():
            rule, defaults = f"{account}/{path}", {"area": area}
            pages.add_url_rule(rule, None, managers(view), defaults=defaults, methods=methods)
        return view

    return register


@pages.app_template_global()
def account_address(area: Area, person_id: int) -> str:
    return url_for("accounts.details" if area == "floor" else "people.edit", person_id=person_id)


def _back(area: Area, person_id: int, news: str) -> Response:
    flash(news)
    return redirect(account_address(area, person_id), 303)


def account_page(area: Area, person_id: int, form: FlaskForm) -> str:
    account = accounts.find(school(), acting(area), person_id)
    return render_template(
        "groups/account.html" if area == "floor" else "person.html",
        area=area,
        account=account,
        trainee=account.holder,
        form=form,
        sign_ins=access.sign_ins_of(school(), person_id, ""),
        has_app=access.has_an_app(school(), person_id),
    )


@pages.route(_ACCOUNTS["floor"], methods=["GET", "POST"])
@open_to(Role.SUPERVISOR)
def details(person_id: int) -> ResponseReturnValue:
    holder = accounts.find(school(), acting("floor"), person_id).holder
    form = TraineeForm(obj=None if request.method == "POST" else holder)
    if form.validate_on_submit():
        try:
            accounts.change(school(), acting("floor"), person_id, form.data["version"], form.entry)
            return _back("floor", person_id, lang().say("Saved."))
        except RefusedError as refusal:
            form.form_errors.append(refusal.explain(lang()))
    return account_page("floor", person_id, form), 400 if form.errors else 200


@_in_both_areas("slip", "POST")
@trusted_only
def slip(area: Area, person_id: int) -> ResponseReturnValue:
    issued = slips.for_person(school(), acting(area), person_id)
    return sheet(issued, account_address(area, person_id))


@_in_both_areas("cancel-slips", "POST")
def cancel_slips(area: Area, person_id: int) -> ResponseReturnValue:
    slips.cancel(school(), acting(area), person_id)
    return _back(area, person_id, lang().say("Their slips no longer work."))


@pages.post(_ACCOUNTS["floor"] + "/<any(deactivate, reactivate):act>")
@open_to(Role.SUPERVISOR)
def set_active(person_id: int, act: str) -> ResponseReturnValue:
    accounts.set_active(school(), acting("floor"), person_id, act == "reactivate")
    return _back("floor", person_id, lang().say("Saved."))


@_in_both_areas("export", "POST")
@trusted_only
def export(area: Area, person_id: int) -> ResponseReturnValue:
    holder, content = dossier.export(school(), acting(area), person_id, lang())
    return download(content, f"{holder.id}-{holder.username}.zip", "application/zip")


@_in_both_areas("erase", "GET", "POST")
@trusted_only
def erase(area: Area, person_id: int) -> ResponseReturnValue:
    actor, error = acting(area), ""
    if request.method == "POST":
        try:
            if accounts.erase(school(), actor, person_id, request.form.get("typed", "")):
                return _back(area, person_id, lang().say("Their identity is erased."))
            error = lang().say(
                "They are erased, but the database was busy or its disk is full, so its file may "
                "still hold old copies. Try again to clear them."
            )
        except RefusedError as refusal:
            error = refusal.explain(lang())
    holder = accounts.find(school(), actor, person_id).holder
    page = render_template("groups/erase.html", area=area, holder=holder, error=error)
    return page, 400 if error else 200

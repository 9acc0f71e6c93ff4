"""A person's own password and sign-ins."""

from flask import Blueprint, flash, redirect, render_template, session, url_for
from flask.typing import ResponseReturnValue

from trainer.school import RefusedError, access
from trainer.web.forms import ChangePasswordForm
from trainer.web.visitor import become, lang, me, school, signed_in

pages = Blueprint("account", __name__, url_prefix="/account")


@pages.route("", methods=["GET", "POST"])
@signed_in
def own() -> ResponseReturnValue:
    form = ChangePasswordForm()
    if form.validate_on_submit():
        try:
            become(
                access.change_password(school(), me(), form.data["current"], form.data["password"])
            )
            flash(lang().say("Your password is changed, and your other sign-ins have ended."))
            return redirect(url_for(".own"), 303)
        except RefusedError as refusal:
            form.form_errors.append(refusal.explain(lang()))
    sign_ins = access.sign_ins_of(school(), me().id, session["sign_in"])
    return render_template(
        "account.html", form=form, sign_ins=sign_ins
    ), 400 if form.errors else 200


@pages.post("/sign-ins/<id:sign_in_id>/end")
@signed_in
def end_sign_in(sign_in_id: int) -> ResponseReturnValue:
    access.revoke(school(), me().id, only=sign_in_id)
    flash(lang().say("That sign-in has ended."))
    return redirect(url_for(".own"), 303)

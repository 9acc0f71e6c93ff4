"""The report: across audits, on one, and on one trainee. Each takes decisions on its findings."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct

from trainer.files.audited.summing import MOST_OTHERS
from trainer.school import RefusedError, sight
from trainer.school.audits import deciding, reporting, uploading
from trainer.school.audits.visibility import Filters
from trainer.school.paging import page_of
from trainer.store.people import Role
from trainer.web import exports
from trainer.web.audits import forms, sheets
from trainer.web.form_input import Id
from trainer.web.review.filters import EARLIEST, LATEST, page_number
from trainer.web.visitor import lang, me, open_to, school

pages = Blueprint("audits", __name__)
_ONE = "/floor/audits/<id:audit_id>"


def _export(chosen: Filters) -> ResponseReturnValue:
    if of := request.args.get("report"):
        return sheets.figures(reporting.report(school(), me(), chosen), of)
    return sheets.findings(reporting.every_finding(school(), me(), chosen))


def _page(template: str, chosen: Filters, **values: object) -> ResponseReturnValue:
    if exports.wanted():
        return _export(chosen)
    asked, refusal = forms.asked(), None
    if request.method == "POST":
        try:
            forms.decide()
            return redirect(forms.Links.here(), 303)
        except RefusedError as error:
            refusal = error
    size = reporting.MOST_PRINTED if asked.whole else reporting.A_PAGE
    if not chosen.audit:
        values["audit_page"], values["audits"] = reporting.audits(
            school(), me(), chosen, asked.audits
        )
    page = render_template(
        template,
        report=reporting.report(school(), me(), chosen, page_number(), size),
        chosen=chosen,
        whole=asked.whole,
        links=forms.Links,
        groups=sight.find_groups(school(), me()),
        date_limits={"min": EARLIEST, "max": LATEST},
        naming=asked.naming,
        page_of=page_of,
        refusal=refusal,
        ticked=forms.ticked(),
        longest=deciding.LONGEST_REASON,
        most_others=MOST_OTHERS,
        **values,
    )
    return page, 400 if refusal else 200


@pages.route("/floor/audits", methods=["GET", "POST"])
@open_to(Role.SUPERVISOR)
def every() -> ResponseReturnValue:
    return _page("audits/every.html", forms.filters())


@pages.route(_ONE, methods=["GET", "POST"])
@open_to(Role.SUPERVISOR)
def one(audit_id: int) -> ResponseReturnValue:
    return _page("audits/one.html", forms.filters(audit=audit_id))


@pages.route("/trainees/<id:person_id>/findings", methods=["GET", "POST"])
@open_to(Role.SUPERVISOR)
def of_trainee(person_id: int) -> ResponseReturnValue:
    trainee = sight.find_trainee(school(), me(), person_id)
    return _page("audits/trainee.html", forms.filters(dealer=person_id), trainee=trainee)


class _Naming(Struct):
    version: Id
    person: Id | None = None


@pages.post(f"{_ONE}/dealers/<id:share_id>")
@open_to(Role.SUPERVISOR)
def name_dealer(audit_id: int, share_id: int) -> ResponseReturnValue:
    named = forms.sent(_Naming)
    uploading.name_dealer(school(), me(), audit_id, share_id, named.version, named.person)
    flash(lang().say("Saved."))
    return redirect(url_for(".one", audit_id=audit_id), 303)


@pages.post(f"{_ONE}/remove")
@open_to(Role.SUPERVISOR)
def remove(audit_id: int) -> ResponseReturnValue:
    uploading.remove(school(), me(), audit_id)
    flash(lang().say("The audit was removed."))
    return redirect(url_for(".every"), 303)

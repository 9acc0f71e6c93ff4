"""One person's sign-off: what is met, the signature, the certificate and the record."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.school import RefusedError, sight
from trainer.school.signoff import classes, papers, signing
from trainer.school.signoff.papers import File
from trainer.store.people import Role
from trainer.web import exports
from trainer.web.form_input import LONGEST_REASON, text_given
from trainer.web.signoff import record_report
from trainer.web.visitor import lang, me, open_to, school, signed_in

pages = Blueprint("signoff", __name__)
pages.record_once(lambda setup: setup.app.jinja_env.globals.update(LONGEST_REASON=LONGEST_REASON))


def _house(file: File) -> str:
    house = request.args.get("house") or next(iter(file.by_house))
    return house if house in file.by_house else abort(404)


def _page(person_id: int, fault: str | None = None) -> str:
    file = papers.file_of(school(), me(), person_id)
    return render_template(
        "signoff/trainee.html",
        file=file,
        trainee=file.trainee,
        readiness=file.by_house[_house(file)],
        own_groups={each.id for each in sight.find_groups(school(), me())},
        fault=fault,
    )


@pages.get("/trainees/<id:person_id>/sign-off")
@open_to(Role.SUPERVISOR)
def trainee(person_id: int) -> ResponseReturnValue:
    return _page(person_id)


@pages.post("/trainees/<id:person_id>/sign-off")
@open_to(Role.SUPERVISOR)
def sign(person_id: int) -> ResponseReturnValue:
    form = request.form
    try:
        signature = signing.Signature(
            request.args.get("house", ""),
            form.get("number", 0, int),
            form.get("terms", ""),
            "declared" in form,
            text_given("reason", LONGEST_REASON),
        )
        made = signing.sign(school(), me(), person_id, signature)
    except RefusedError as refusal:
        return _page(person_id, refusal.explain(lang())), 400
    return redirect(url_for(".certificate", certification_id=made), 303)


@pages.post("/trainees/<id:person_id>/sign-off/checks/<id:try_id>/strike")
@open_to(Role.SUPERVISOR)
def strike(person_id: int, try_id: int) -> ResponseReturnValue:
    classes.strike(school(), me(), person_id, try_id)
    flash(lang().say("The result is struck out. It stays in the record, and counts for nothing."))
    return redirect(url_for(".trainee", person_id=person_id, house=request.args.get("house")), 303)


@pages.get("/trainees/<id:person_id>/sign-off/record")
@open_to(Role.SUPERVISOR)
def record(person_id: int) -> ResponseReturnValue:
    found = papers.record_of(school(), me(), person_id)
    if exports.wanted():
        return record_report.report(found)
    return render_template(
        "signoff/record.html", record=found, trainee=found.file.trainee, now=school().now()
    )


@pages.get("/progress/readiness")
@signed_in
def own() -> ResponseReturnValue:
    file = papers.own_file(school(), me())
    return render_template(
        "signoff/own.html",
        file=file,
        readiness=file.by_house[_house(file)],
        practising=school().book_of(me()),
    )


def _certificate_page(certification_id: int, fault: str | None = None) -> str:
    return render_template(
        "signoff/certificate.html",
        certificate=papers.certificate(school(), me(), certification_id),
        now=school().now(),
        fault=fault,
    )


@pages.get("/certificates/<id:certification_id>")
@signed_in
def certificate(certification_id: int) -> ResponseReturnValue:
    return _certificate_page(certification_id)


@pages.post("/certificates/<id:certification_id>")
@open_to(Role.SUPERVISOR)
def revoke(certification_id: int) -> ResponseReturnValue:
    try:
        signing.revoke(school(), me(), certification_id, text_given("reason", LONGEST_REASON))
    except RefusedError as refusal:
        return _certificate_page(certification_id, refusal.explain(lang())), 400
    return redirect(url_for(".certificate", certification_id=certification_id), 303)

"""The class on one screen, and the lists of a supervisor's floor."""

from typing import cast

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.school import RefusedError, sight
from trainer.school.signoff import classes, floor_lists
from trainer.school.signoff.classes import Attended, Edit
from trainer.store.attendance import Presence
from trainer.store.people import Role
from trainer.web import exports
from trainer.web.form_token import once
from trainer.web.review.filters import day_asked
from trainer.web.signoff import reports
from trainer.web.signoff.field_values import PASSED, as_typed, minutes_in
from trainer.web.signoff.wording import PRESENCES
from trainer.web.visitor import lang, me, open_to, school, takes_up_to
from trainer.words.language import later

pages = Blueprint("signoff_class", __name__, url_prefix="/floor/sign-off")


def _group_id() -> int | None:
    return request.args.get("group", type=int)


def _attended(presence: str, hours: str) -> Attended:
    """Hours with nothing chosen beside them mean that the person came."""
    minutes = minutes_in(hours)
    if minutes is None or minutes > classes.MOST_HOURS_A_DAY * 60:
        message = later("Give the hours like 2, 1.5 or 1:30, up to %(n)s.")
        raise RefusedError(message, n=classes.MOST_HOURS_A_DAY)
    if not (presence or minutes):
        return None
    if presence not in ("", *PRESENCES):
        abort(400)
    if minutes and presence not in ("", "present"):
        raise RefusedError(later("Somebody who did not attend has no hours."))
    return cast(Presence, presence or "present"), minutes


def _edit(person_id: int) -> Edit:
    form, prefix = request.form, f"try-{person_id}-"
    presence, _, hours = form.get(f"was-{person_id}", "").partition(" ")
    tried = {
        key: PASSED[given]
        for key in form.getlist("check")
        if (given := form.get(prefix + key)) in PASSED
    }
    typed = form.get(f"presence-{person_id}", ""), form.get(f"hours-{person_id}", "")
    return Edit(person_id, _attended(presence, hours), _attended(*typed), tried)


def _sheet_page(group_id: int, **shown: object) -> str:
    today = school().local_now().date()
    return render_template(
        "signoff/class.html",
        sheet=classes.sheet(school(), me(), group_id, day_asked("day") or today),
        groups=sight.find_groups(school(), me()),
        today=today,
        earliest=today - classes.FURTHEST_BACK,
        presences={key: lang().say(name) for key, name in PRESENCES.items()},
        as_typed=as_typed,
        **{"fault": None, "faults": {}, "edited": (), **shown},
    )


@pages.get("")
@open_to(Role.SUPERVISOR)
def sheet() -> ResponseReturnValue:
    group_id = _group_id() or next((each.id for each in sight.find_groups(school(), me())), None)
    if group_id is None:
        return render_template("signoff/class.html", sheet=None)
    if not exports.wanted():
        return _sheet_page(group_id)
    entries, tries, names = floor_lists.class_records(school(), me(), group_id)
    of_checks = request.args.get("list") == "checks"
    return reports.tries(tries, names) if of_checks else reports.attendance(entries, names)


@pages.post("")
@open_to(Role.SUPERVISOR)
@takes_up_to(1024 * 1024)
def record() -> ResponseReturnValue:
    group_id, day = _group_id() or abort(400), day_asked("day") or abort(400)
    edits, faults = [], {}
    for person_id in dict.fromkeys(request.form.getlist("person", int)):
        try:
            edits.append(_edit(person_id))
        except RefusedError as refusal:
            faults[person_id] = refusal.explain(lang())
    edited = {each.person_id for each in edits if each.attended != each.shown} | set(faults)
    try:
        if faults:
            raise RefusedError(later("Nothing was saved. Correct what is marked below."))
        classes.record(school(), me(), group_id, day, edits, once())
    except RefusedError as refusal:
        return _sheet_page(
            group_id, fault=refusal.explain(lang()), faults=faults, edited=edited
        ), 400
    flash(lang().say("The class sheet is saved."))
    return redirect(url_for(".sheet", group=group_id, day=day), 303)


@pages.get("/readiness")
@open_to(Role.SUPERVISOR)
def readiness() -> ResponseReturnValue:
    judged = floor_lists.with_readiness(school(), me(), _group_id())
    if exports.wanted():
        return reports.readiness(judged)
    groups = sight.find_groups(school(), me())
    return render_template(
        "signoff/readiness.html", judged=judged, groups=groups, group_id=_group_id()
    )


@pages.get("/certifications")
@open_to(Role.SUPERVISOR)
def certifications() -> ResponseReturnValue:
    held, names = floor_lists.certified(school(), me(), _group_id())
    if exports.wanted():
        return reports.certifications(held, names)
    groups = sight.find_groups(school(), me())
    return render_template(
        "signoff/certifications.html", held=held, names=names, groups=groups, group_id=_group_id()
    )

"""The list of groups, and one group's page."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.files.roster import LIMITS
from trainer.school import RefusedError, enrolment, groups
from trainer.school.assignments.house_change import Carried
from trainer.store.people import Role
from trainer.web.groups.areas import GROUPS, Area, acting, back_to_group, counts_told, managers
from trainer.web.groups.forms import GroupForm, TraineeForm
from trainer.web.visitor import lang, me, open_to, school
from trainer.words.language import later

pages = Blueprint("groups", __name__)
_GROUP = f"{GROUPS}/<id:group_id>"


@pages.route(GROUPS, methods=["GET", "POST"])
@managers
def listing(area: Area) -> ResponseReturnValue:
    actor, form = acting(area), GroupForm(house=school().default_house)
    if form.validate_on_submit():
        try:
            group_id = groups.create(school(), actor, form.data["title"], form.data["house"])
            return redirect(url_for(".group", area=area, group_id=group_id), 303)
        except RefusedError as refusal:
            form.form_errors.append(refusal.explain(lang()))
    shown = {
        "overview": groups.overview(school(), actor),
        "houses": groups.houses_on_offer(school()),
    }
    page = render_template("groups/list.html", area=area, form=form, **shown)
    return page, 400 if form.errors else 200


def _ticked() -> list[int]:
    return request.form.getlist("supervisor", int)


def _group_page(
    area: Area,
    group_id: int,
    settings: GroupForm | None = None,
    adding: TraineeForm | None = None,
    not_appointed: str = "",
) -> str:
    overview = groups.overview(school(), acting(area))
    roll = overview.roll(group_id)
    now = {"title": roll.group.name, "house": roll.group.house, "version": roll.group.version}
    return render_template(
        "groups/group.html",
        area=area,
        overview=overview,
        roll=roll,
        limits=LIMITS,
        houses=groups.houses_on_offer(school())
        | {roll.group.house: school().book(roll.group.house)},
        settings=settings or GroupForm(formdata=None, data=now),
        adding=adding or TraineeForm(formdata=None),
        not_appointed=not_appointed,
        ticked=_ticked() if not_appointed else [each.id for each in roll.supervisors],
    )


def _saved(carried: Carried) -> str:
    told = counts_told(
        (later("Assignments moved to the new house: %(n)s."), carried.moved),
        (later("Given a later due date, as they start again: %(n)s."), carried.put_off),
        (later("Drills dropped, as the new house lacks them: %(n)s."), carried.dropped),
        (later("Exams still assigned, in the old house: %(n)s."), carried.exams_left),
    )
    return f"{lang().say('Saved.')} {told}".strip()


@pages.route(_GROUP, methods=["GET", "POST"])
@managers
def group(area: Area, group_id: int) -> ResponseReturnValue:
    if request.method != "POST":
        return _group_page(area, group_id)
    actor, form = acting(area), GroupForm()
    if form.validate():
        given = (form.data[name] for name in ("version", "title", "house"))
        try:
            return back_to_group(
                area, group_id, _saved(groups.change(school(), actor, group_id, *given))
            )
        except RefusedError as refusal:
            form.form_errors.append(refusal.explain(lang()))
            if isinstance(refusal, groups.ChangedMeanwhileError):
                now = groups.overview(school(), actor).roll(group_id).group
                form.version.raw_data = [str(now.version)]
    return _group_page(area, group_id, settings=form), 400


@pages.route(f"{_GROUP}/trainees", methods=["GET", "POST"])
@managers
def enrol(area: Area, group_id: int) -> ResponseReturnValue:
    if request.method != "POST":  # a change of language comes back to where a form was refused
        return _group_page(area, group_id)
    actor, form = acting(area), TraineeForm()
    if form.validate():
        try:
            person = enrolment.enrol(school(), actor, group_id, form.entry)
            news = later("%(name)s is in the group, with the username %(username)s.")
            names = {"name": person.name, "username": person.username}
            return back_to_group(area, group_id, lang().say(news, **names))
        except RefusedError as refusal:
            form.form_errors.append(refusal.explain(lang()))
    return _group_page(area, group_id, adding=form), 400


@pages.post(f"{GROUPS}/members")
@managers
def place(area: Area) -> ResponseReturnValue:
    """Put the ticked trainees in the group `to`, take them out of `from`, or both."""
    actor, ids = acting(area), request.form.getlist("person", type=int)
    to, source = request.form.get("to", type=int), request.form.get("from", type=int)
    act = request.form.get("act")
    if not ids:
        flash(lang().say("Nobody was chosen, so nothing was changed."))
        page = url_for(".group", area=area, group_id=source) if source else None
        return redirect(page or url_for(".listing", area=area), 303)
    if act == "take-out":
        groups.take_out(school(), actor, source or 0, ids)
        return back_to_group(area, source or 0, lang().say("Taken out of the group."))
    groups.add_trainees(school(), actor, to or 0, ids, source if act == "move" else None)
    return back_to_group(area, to or 0, lang().say("They are in this group now."))


@pages.post(f"{_GROUP}/<any(archive, restore):act>")
@managers
def archive(area: Area, group_id: int, act: str) -> ResponseReturnValue:
    groups.archive(school(), acting(area), group_id, act == "archive")
    return back_to_group(area, group_id, lang().say("Saved."))


@pages.post("/people/groups/<id:group_id>/supervisors")
@open_to(Role.ADMIN)
def appoint(group_id: int) -> ResponseReturnValue:
    try:
        groups.appoint(school(), me(), group_id, request.form.get("version", 0, int), _ticked())
    except groups.ChangedMeanwhileError as refusal:
        return _group_page("people", group_id, not_appointed=refusal.explain(lang())), 400
    return back_to_group("people", group_id, lang().say("Saved."))

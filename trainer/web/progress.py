"""Scores: one's own, the trainees' for a supervisor, and the answers behind them."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.drills import DRILLS, offered
from trainer.school import progress, records
from trainer.store.people import Role
from trainer.web.visitor import me, open_to, school, signed_in

pages = Blueprint("progress", __name__)


def _house() -> str | None:
    house = request.args.get("house")
    return school().book(house).id if house else None


def _skills(house: str | None) -> list[str]:
    return [drill.skill for drill in offered(school().book(house))] if house else list(DRILLS)


def _person_page(person_id: int) -> str:
    house = _house()
    found = progress.progress_of(school(), me(), person_id, house)
    book = school().book(house) if house else school().book_of(found.person)
    return render_template(
        "progress.html", progress=found, house=house, skills=_skills(house), book=book
    )


@pages.get("/progress")
@signed_in
def own() -> ResponseReturnValue:
    return _person_page(me().id)


@pages.get("/trainees")
@open_to(Role.SUPERVISOR)
def trainees() -> ResponseReturnValue:
    house = _house()
    standings = progress.standings(school(), me(), house)
    return render_template("trainees.html", standings=standings, house=house)


@pages.get("/trainees/<id:person_id>")
@open_to(Role.SUPERVISOR)
def trainee(person_id: int) -> ResponseReturnValue:
    return _person_page(person_id)


@pages.get("/sittings/<id:sitting_id>/record")
@signed_in
def record(sitting_id: int) -> ResponseReturnValue:
    found = records.result(school(), me(), sitting_id)
    if found.attempt:
        return redirect(url_for("results.result", attempt_id=found.attempt.id))
    return render_template("record.html", record=found, minimum=records.minimum_percent)


@pages.get("/sittings/<id:sitting_id>/record/<id:number>")
@signed_in
def replay(sitting_id: int, number: int) -> ResponseReturnValue:
    return render_template("replay.html", record=records.replay(school(), me(), sitting_id, number))

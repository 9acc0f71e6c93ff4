"""Choosing a drill, and sitting it."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.school import people, practice, progress
from trainer.web.visitor import from_the_table, lang, me, onward, school, signed_in

pages = Blueprint("practice", __name__)


@pages.get("/drills")
@signed_in
def drills() -> ResponseReturnValue:
    book = school().book_of(me())
    offers = progress.drills_on_offer(school(), me(), book)
    return render_template("drills.html", book=book, offers=offers)


@pages.post("/house")
@signed_in
def choose_house() -> ResponseReturnValue:
    people.choose_house(school(), me(), request.form["house"])
    return onward(request.form.get("next") or url_for(".drills"))


@pages.post("/drills/<house>/<skill>")
@signed_in
def start(house: str, skill: str) -> ResponseReturnValue:
    sitting_id = practice.start(school(), me(), house, skill)
    return redirect(url_for(".sitting", sitting_id=sitting_id), 303)


def reply_to(number: int) -> practice.Reply:
    response = {name: value for name, value in request.form.items() if name != "csrf_token"}
    return practice.Reply(number, response, lang().code, request.form.get("ms", type=int))


def stage(turn: practice.Turn) -> ResponseReturnValue:
    if not (turn.asking or turn.marked):
        return redirect(url_for("progress.record", sitting_id=turn.sitting.id), 303)
    return render_template("table/stage.html" if from_the_table() else "sitting.html", turn=turn)


@pages.get("/sittings/<id:sitting_id>")
@signed_in
def sitting(sitting_id: int) -> ResponseReturnValue:
    return stage(practice.turn(school(), me(), sitting_id))


@pages.post("/sittings/<id:sitting_id>/answers/<id:number>")
@signed_in
def answer(sitting_id: int, number: int) -> ResponseReturnValue:
    return stage(practice.answer(school(), me(), sitting_id, reply_to(number)))

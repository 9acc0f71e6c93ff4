"""Spot the error."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from trainer.school import spot
from trainer.shift.spot.film import GRACE
from trainer.web.practice import reply_to
from trainer.web.visitor import from_the_table, me, school, signed_in

pages = Blueprint("spot", __name__, url_prefix="/spot")


@pages.post("/start/<house>")
@signed_in
def start(house: str) -> ResponseReturnValue:
    return redirect(url_for(".sitting", sitting_id=spot.start(school(), me(), house)), 303)


@pages.get("/<id:sitting_id>")
@signed_in
def sitting(sitting_id: int) -> ResponseReturnValue:
    showing = spot.showing(school(), me(), sitting_id)
    if not showing.frames:
        return redirect(url_for("progress.record", sitting_id=sitting_id), 303)
    return render_template("spot/page.html", showing=showing, grace=GRACE)


@pages.post("/<id:sitting_id>/answers/<id:number>")
@signed_in
def answer(sitting_id: int, number: int) -> ResponseReturnValue:
    showing = spot.answer(school(), me(), sitting_id, reply_to(number))
    template = "spot/stage.html" if from_the_table() else "spot/page.html"
    return render_template(template, showing=showing)

"""A trainee's way in to an exam."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from trainer.school.exams import sitting
from trainer.store.people import Role
from trainer.web.visitor import me, open_to, school

pages = Blueprint("door", __name__, url_prefix="/exams")


@pages.get("/<id:exam_id>")
@open_to(Role.TRAINEE)
def cover(exam_id: int) -> ResponseReturnValue:
    offer, edition = sitting.offer(school(), me(), exam_id)
    book, minutes = (
        school().version(edition.book_version_id),
        offer.terms.minutes_from(school().now()),
    )
    return render_template(
        "exams/cover.html", offer=offer, edition=edition, book=book, minutes=minutes
    )


@pages.post("/<id:exam_id>/attempts/<id:number>")
@open_to(Role.TRAINEE)
def start(exam_id: int, number: int) -> ResponseReturnValue:
    attempt_id = sitting.start(school(), me(), exam_id, number)
    return redirect(url_for("attempt.paper", attempt_id=attempt_id), 303)

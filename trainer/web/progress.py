"""One person's scores, their sittings, and each answer with its comments."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.school import RefusedError, coach, comments, records
from trainer.store.comments import Comment
from trainer.store.people import Role
from trainer.web import exports
from trainer.web.form_input import tidy
from trainer.web.form_token import once
from trainer.web.review import sheets
from trainer.web.review.filters import answers_path, filters
from trainer.web.review.report_page import answers_page, person_page
from trainer.web.visitor import me, open_to, school, signed_in

pages = Blueprint("progress", __name__)
_ANSWER = "/sittings/<id:sitting_id>/record/<id:number>"


@pages.get("/progress")
@signed_in
def own() -> ResponseReturnValue:
    today, book = coach.today(school(), me()), school().book_of(me())
    return person_page(filters(own=True), today=today, own_book=book)


@pages.get("/progress/answers")
@signed_in
def own_answers() -> ResponseReturnValue:
    return answers_page(filters(own=True, narrow=True))


@pages.get("/trainees/<id:person_id>")
@open_to(Role.SUPERVISOR)
def trainee(person_id: int) -> ResponseReturnValue:
    return person_page(filters(trainee=person_id))


@pages.get("/sittings/<id:sitting_id>/record")
@signed_in
def record(sitting_id: int) -> ResponseReturnValue:
    found = records.result(school(), me(), sitting_id)
    if found.attempt:
        return redirect(url_for("results.result", attempt_id=found.attempt.id))
    if exports.wanted():
        return sheets.sitting(found)
    return render_template("record.html", record=found, minimum=records.minimum_percent)


def _replay(sitting_id: int, number: int, refusal: RefusedError | None = None) -> str:
    """`?list=` holds the filters of the list of answers that it was opened from."""
    found, listed = records.replay(school(), me(), sitting_id, number), request.args.get("list")
    back = None if listed is None else f"{answers_path(found.trainee.id == me().id)}?{listed}"
    page = render_template(
        "replay.html", record=found, back=back, refusal=refusal, longest=comments.LONGEST
    )
    comments.note_as_read(school(), me(), found)
    return page


def _to_the_comments(sitting_id: int, number: int) -> ResponseReturnValue:
    listed = request.args.get("list")
    page = url_for(".replay", sitting_id=sitting_id, number=number, list=listed, _anchor="comments")
    return redirect(page, 303)


@pages.get(_ANSWER)
@signed_in
def replay(sitting_id: int, number: int) -> ResponseReturnValue:
    return _replay(sitting_id, number)


@pages.post(_ANSWER)
@open_to(Role.SUPERVISOR, Role.PIT_BOSS)
def comment(sitting_id: int, number: int) -> ResponseReturnValue:
    try:
        comments.add(school(), me(), sitting_id, number, tidy(request.form.get("text")), once())
    except RefusedError as refusal:
        return _replay(sitting_id, number, refusal), 400
    return _to_the_comments(sitting_id, number)


@pages.post(f"{_ANSWER}/comments/<id:comment_id>/remove")
@open_to(Role.SUPERVISOR, Role.PIT_BOSS)
def remove_comment(sitting_id: int, number: int, comment_id: int) -> ResponseReturnValue:
    comments.remove(school(), me(), sitting_id, number, comment_id)
    return _to_the_comments(sitting_id, number)


@pages.app_template_global()
def unread_comments() -> list[Comment]:
    return comments.unread(school(), me())

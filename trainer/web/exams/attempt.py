"""Sitting an exam. While it is closed-book, these are the trainee's only pages."""

from typing import cast

from flask import Blueprint, abort, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf
from msgspec.structs import replace

from trainer.exams.paper import Place
from trainer.school.exams import answering, inbox, sitting
from trainer.school.practice import Turn
from trainer.store.attempts import Attempt
from trainer.web.practice import reply_to
from trainer.web.visitor import from_the_table, lang, me, school, signed_in
from trainer.words.written import answer_text

pages = Blueprint("attempt", __name__, url_prefix="/attempts/<id:attempt_id>")
_ALWAYS_OPEN = ("entry", "account", "demo", "device")
_DELIVERIES = ("attempt.save", "attempt.answer")  # of any attempt: they may have waited offline
_PLACE = "/<any(questions, rounds):place>"
_LATEST_STAMP = 2**53


@pages.before_app_request
def keep_the_book_closed() -> ResponseReturnValue | None:
    held_to = g.get("person") and me().attempt_id
    if not held_to or request.blueprint in _ALWAYS_OPEN or request.endpoint in _DELIVERIES:
        return None
    if request.blueprint == pages.name and (request.view_args or {})["attempt_id"] == held_to:
        return None
    if sitting.as_it_stands(school(), me(), held_to).ended_at:
        g.person = replace(me(), attempt_id=None)
        return None
    if "X-Outbox" in request.headers:  # which would take a redirect for a receipt
        abort(423)
    return _to("attempt.paper", held_to)


def _to(endpoint: str, attempt_id: int) -> ResponseReturnValue:
    return redirect(url_for(endpoint, attempt_id=attempt_id), 303)


def _clock(attempt: Attempt) -> dict[str, object]:
    now = school().now()
    return {
        "state": sitting.state_of(attempt, now),
        "seconds": attempt.seconds_left(now),
        "now": int(now.timestamp() * 1000),
    }


def _sheet(template: str, attempt_id: int) -> ResponseReturnValue:
    desk = sitting.desk(school(), me(), attempt_id)
    if desk.attempt.ended_at:
        return _to("results.result", attempt_id)
    return render_template(template, desk=desk, clock=_clock(desk.attempt))


@pages.get("")
@signed_in
def paper(attempt_id: int) -> ResponseReturnValue:
    return _sheet("exams/paper.html", attempt_id)


@pages.get("/review")
@signed_in
def review(attempt_id: int) -> ResponseReturnValue:
    return _sheet("exams/review.html", attempt_id)


@pages.get("/clock")
@signed_in
def clock(attempt_id: int) -> ResponseReturnValue:
    """With what another device may have saved, and the token, which a new sign-in changes."""
    attempt, saved = answering.standing(school(), me(), attempt_id)
    written = {number: _shown(each) for number, each in saved.items()}
    return {**_clock(attempt), "written": written, "csrf": generate_csrf()}


def _shown(saved: answering.Saved) -> dict[str, object]:
    given, said = saved.given, lang().say("Saved") if saved.given else lang().say("Left blank")
    if given and saved.question.kind == "amount":
        given = (answer_text(lang(), saved.question, given),)
        said = lang().say("Saved as %(amount)s", amount=given[0])
    return {"stamp": saved.stamp, "given": given, "said": said}


@pages.post("/written/<id:number>")
@signed_in
def save(attempt_id: int, number: int) -> ResponseReturnValue:
    stamp, posted = request.form.get("stamp", 0, int), request.form.getlist("given")
    if not 0 < stamp < _LATEST_STAMP:
        abort(409)
    saved = answering.save_written(school(), me(), attempt_id, number, posted, stamp, lang().code)
    if saved is None:
        return {
            "stamp": stamp,
            "said": lang().say("Too late. It is kept for your supervisor to accept."),
        }
    return _shown(saved)


@pages.post("/hand-in")
@signed_in
def hand_in(attempt_id: int) -> ResponseReturnValue:
    sitting.hand_in(school(), me(), attempt_id)
    return _to("attempt.paper", attempt_id)


def _after_the_table(attempt: Attempt) -> ResponseReturnValue:
    if attempt.ended_at:
        return _to("results.result", attempt.id)
    unanswered = sitting.desk(school(), me(), attempt.id).work.unanswered
    return _to("attempt.paper" if unanswered else "attempt.review", attempt.id)


def _stage(place: str, attempt: Attempt, turn: Turn) -> ResponseReturnValue:
    if not turn.asking:
        return _after_the_table(attempt)
    turn = replace(turn, seconds_left=attempt.seconds_left(school().now()))
    template = "exams/stage.html" if from_the_table() else "exams/table.html"
    return render_template(template, turn=turn, attempt=attempt, place=place)


@pages.get(_PLACE)
@signed_in
def table(attempt_id: int, place: str) -> ResponseReturnValue:
    return _stage(place, *answering.turn(school(), me(), attempt_id, cast(Place, place)))


@pages.post(_PLACE + "/answers/<id:number>")
@signed_in
def answer(attempt_id: int, place: str, number: int) -> ResponseReturnValue:
    reply = reply_to(number)
    return _stage(place, *answering.answer(school(), me(), attempt_id, cast(Place, place), reply))


@pages.post("/rounds/undo/<id:number>")
@signed_in
def undo(attempt_id: int, number: int) -> ResponseReturnValue:
    undone = answering.undo(school(), me(), attempt_id, number)
    if from_the_table():
        return _stage("rounds", *undone)
    return redirect(url_for(".table", attempt_id=attempt_id, place="rounds"), 303)


@pages.post("/reports")
@signed_in
def report(attempt_id: int) -> ResponseReturnValue:
    position, text = request.form.get("position", 0, int), request.form.get("text", "").strip()
    inbox.report(school(), me(), attempt_id, position, text)
    flash(lang().say("Your report has gone to the question's author."))
    return _to("attempt.paper", attempt_id)

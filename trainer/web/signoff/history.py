"""The history: a supervisor's part of it, and all of it for the admin."""

from datetime import date, datetime, timedelta

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from trainer.school.days import start_of
from trainer.school.signoff import history_pages
from trainer.store.history import Filter
from trainer.store.people import Person, Role
from trainer.web import exports
from trainer.web.form_input import is_id
from trainer.web.groups.areas import Area
from trainer.web.review.filters import day_asked
from trainer.web.signoff import reports
from trainer.web.signoff.event_names import TOPICS
from trainer.web.visitor import me, open_to, school, zone

pages = Blueprint("history", __name__)


def _midnight(day: date | None, days_on: int = 0) -> datetime | None:
    return start_of(day + timedelta(days_on), zone()) if day else None


def _id(name: str) -> int | None:
    number = request.args.get(name, 0, int)
    return number if is_id(number) else abort(404) if number else None


def _wanted() -> Filter:
    topic = request.args.get("topic")
    if topic and topic not in TOPICS:
        abort(404)
    return Filter(
        kinds=list(TOPICS[topic][1]) if topic else (),
        subject_id=_id("person"),
        since=_midnight(day_asked("from")),
        until=_midnight(day_asked("to"), 1),
        before_id=_id("before"),
    )


def _answer(area: Area, wanted: Filter, people: list[Person]) -> ResponseReturnValue:
    if exports.wanted():
        return reports.history(history_pages.every_page(school(), wanted))
    filters = {n: request.args[n] for n in ("topic", "person", "from", "to") if request.args.get(n)}
    return render_template(
        "signoff/history.html",
        area=area,
        page=history_pages.page(school(), wanted),
        people=people,
        topics={key: name for key, (name, _) in TOPICS.items()},
        filters=filters,
    )


@pages.get("/floor/history")
@open_to(Role.SUPERVISOR)
def of_the_floor() -> ResponseReturnValue:
    return _answer("floor", *history_pages.for_supervisor(school(), me(), _wanted()))


@pages.get("/people/history")
@open_to(Role.ADMIN)
def whole() -> ResponseReturnValue:
    return _answer("people", *history_pages.for_admin(school(), _wanted()))

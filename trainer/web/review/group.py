"""A supervisor's review of their groups."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from trainer.school.paging import page_of
from trainer.school.review import attempts, heat, mistakes, trend
from trainer.store.people import Role
from trainer.web import exports
from trainer.web.review import sheets
from trainer.web.review.filters import filters, page_number
from trainer.web.review.report_page import answers_page, show
from trainer.web.visitor import me, open_to, school

pages = Blueprint("review", __name__, url_prefix="/floor/review")


@pages.get("")
@open_to(Role.SUPERVISOR)
def skills() -> ResponseReturnValue:
    chosen = filters()
    if exports.wanted():
        return sheets.skills(chosen, heat.every_row(school(), me(), chosen))
    found = heat.heat_map(school(), me(), chosen, page_number())
    return show("review/heat.html", chosen, map=found, heat=heat)


@pages.get("/trends")
@open_to(Role.SUPERVISOR)
def trends() -> ResponseReturnValue:
    found = trend.trend(school(), me(), chosen := filters())
    if exports.wanted():
        return sheets.trend(chosen, found)
    return show("review/trends.html", chosen, trend=found)


@pages.get("/mistakes")
@open_to(Role.SUPERVISOR)
def broken_clauses() -> ResponseReturnValue:
    found = mistakes.mistakes(school(), me(), chosen := filters())
    if not exports.wanted():
        return show("review/mistakes.html", chosen, breaches=found.breaches, people=found.people)
    if request.args.get("report") == "costs":
        return sheets.costs(chosen, found.breaches, found.people)
    return sheets.clauses(chosen, found.breaches)


@pages.get("/attempts")
@open_to(Role.SUPERVISOR)
def exam_attempts() -> ResponseReturnValue:
    found = attempts.attempts(school(), me(), chosen := replace(filters(), exam=True))
    if exports.wanted():
        return sheets.attempts(found)
    page = page_of(len(found), heat.TRAINEES_A_PAGE, page_number())
    return show("review/attempts.html", chosen, page=page, rows=found[page.rows])


@pages.get("/answers")
@open_to(Role.SUPERVISOR)
def answers() -> ResponseReturnValue:
    return answers_page(filters(narrow=True))

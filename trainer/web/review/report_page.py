"""What the review pages share, whether they are about a group, a trainee or oneself."""

from datetime import date

from babel.dates import format_skeleton
from flask import render_template, request
from flask.typing import ResponseReturnValue

from trainer.school import sight
from trainer.school.review import answers, person
from trainer.school.review.scope import Filters
from trainer.web import exports
from trainer.web.review import sheets
from trainer.web.review.filters import EARLIEST, LATEST, Links, page_number
from trainer.web.visitor import lang, me, school


def _calendar_day(day: date) -> str:
    this_year = day.year == school().local_now().year
    return format_skeleton("MMMd" if this_year else "yMMMd", day, locale=lang().code)


def show(template: str, chosen: Filters, **values: object) -> str:
    return render_template(
        template,
        chosen=chosen,
        links=Links(chosen),
        groups=[] if chosen.own else sight.find_groups(school(), me()),
        date_limits={"min": EARLIEST, "max": LATEST},
        calendar_day=_calendar_day,
        clause_name=sheets.clause_name,
        **values,
    )


def person_page(chosen: Filters, **values: object) -> ResponseReturnValue:
    found = person.progress_of(school(), me(), chosen)
    if not exports.wanted():
        return show("progress.html", chosen, progress=found, trainee=found.person, **values)
    match request.args.get("report"):
        case "trend":
            return sheets.trend(chosen, found.trend)
        case "clauses":
            return sheets.clauses(chosen, found.breaches)
        case "attempts" if chosen.exam:
            return sheets.attempts([(found.person, found.attempts)])
    return sheets.skills(chosen, [(found.person, found.scores)])


def answers_page(chosen: Filters) -> ResponseReturnValue:
    found = answers.one_page(school(), me(), chosen, page_number())
    if exports.wanted():
        exports.check_size(found.page.total)
        return sheets.answers(chosen, answers.every_answer(school(), me(), chosen))
    return show("review/answers.html", chosen, listing=found)

"""What an assignment is called, on a page and in an export."""

from datetime import date
from functools import lru_cache

from babel.dates import format_skeleton
from flask import Blueprint

from trainer.school.assignments.standing import State, Task
from trainer.web.visitor import lang
from trainer.words.labels import SKILLS
from trainer.words.language import later

pages = Blueprint("assignment_wording", __name__)

_STATES: dict[State, str] = {
    "overdue": later("Overdue"),
    "behind": later("Falling behind"),
    "not-started": later("Not started"),
    "on-track": later("On track"),
    "upcoming": later("Not begun yet"),
    "done": later("Target met"),
}


@lru_cache(maxsize=1024)
def _day_in(code: str, day: date) -> str:
    return format_skeleton("MMMEd", day, locale=code)


@pages.app_template_filter()
def named_day(day: date) -> str:
    """For a date, which belongs to no time zone."""
    return _day_in(lang().code, day)


@pages.app_template_filter()
def assignment_state(state: State) -> str:
    return lang().say(_STATES[state])


@pages.app_template_filter()
def task_name(task: Task) -> str:
    if title := task.title:
        return title[lang().code] or lang().say("Untitled")
    skill = task.assignment.skill
    return lang().say(SKILLS[skill]) if skill else lang().say("Table time")


@pages.app_template_filter()
def task_target(task: Task) -> str:
    amount = task.assignment.amount
    if task.exam:
        return lang().say("A pass in the exam.")
    if task.assignment.skill:
        right = task.right_needed
        return lang().say("%(right)s right of %(n)s answers in a row.", right=right, n=amount)
    return lang().count(
        "%(n)s active minute at the practice table.",
        "%(n)s active minutes at the practice table.",
        amount,
    )

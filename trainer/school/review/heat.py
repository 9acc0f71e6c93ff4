"""Trainee by skill."""

from datetime import datetime
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from trainer.drills import DRILLS, offered
from trainer.school import School
from trainer.school.paging import Page, page_of
from trainer.school.records import minimum_percent
from trainer.school.review.scope import Filters, scope_of
from trainer.shift import spot
from trainer.store import activity, figures
from trainer.store.people import Person
from trainer.store.scores import Scores, Tally

_SKILLS = (*DRILLS, spot.SKILL)
ENOUGH_ANSWERS = 10
NEAR_POINTS = 15
TRAINEES_A_PAGE = 25
Level = Literal["thin", "met", "near", "low"]


class HeatMap(Struct, frozen=True):
    page: Page
    skills: list[str]
    everyone: Scores  # on every page; it has no pace
    rows: list[tuple[Person, Scores, datetime | None]]  # with when they were last active


def level(tally: Tally, skill: str | None) -> Level:
    if tally.answers < ENOUGH_ANSWERS:
        return "thin"
    short = minimum_percent(skill or "") - tally.percent
    return "met" if short <= 0 else "near" if short <= NEAR_POINTS else "low"


def skills_shown(school: School, house: str | None, found: Scores) -> list[str]:
    """The house's, and any that it has had answers in under earlier rules."""
    taught = {drill.skill for drill in offered(school.book(house))} if house else DRILLS
    return [skill for skill in _SKILLS if skill in taught or skill in found.by_skill]


def heat_map(school: School, viewer: Person, filters: Filters, wanted: int) -> HeatMap:
    with school.db.snapshot() as db:
        scope = scope_of(school, db, viewer, filters)
        page = page_of(len(scope.people), TRAINEES_A_PAGE, wanted)
        shown = scope.chosen.people[page.rows]
        theirs = figures.by_person(db, replace(scope.chosen, people=shown))
        everyone = figures.accuracy_by_skill(db, scope.chosen, _SKILLS)
        active = activity.last_active(db, shown)
    rows = [(scope.people[each], theirs[each], active.get(each)) for each in shown]
    return HeatMap(page, skills_shown(school, filters.house, everyone), everyone, rows)


def every_row(school: School, viewer: Person, filters: Filters) -> list[tuple[Person, Scores]]:
    with school.db.snapshot() as db:
        scope = scope_of(school, db, viewer, filters)
        theirs = figures.by_person(db, scope.chosen)
    return [(person, theirs[person.id]) for person in scope.people.values()]

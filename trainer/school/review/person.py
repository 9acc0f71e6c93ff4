"""Everything about one person's answers."""

from msgspec import Struct
from msgspec.structs import astuple, replace

from trainer.game.rulebook import Rulebook
from trainer.school import School
from trainer.school.exams import marking
from trainer.school.review.attempts import Sat, attempts_in
from trainer.school.review.heat import skills_shown
from trainer.school.review.scope import Filters, scope_of
from trainer.school.review.trend import Trend, trend_in
from trainer.store import figures, sittings
from trainer.store.figures import Breaches
from trainer.store.people import Person
from trainer.store.scores import Scores
from trainer.store.sittings import Sitting

_RECENT_SITTINGS = 15


class Progress(Struct, frozen=True):
    person: Person
    book: Rulebook  # whose pace targets apply
    skills: list[str]
    scores: Scores
    timed: Scores
    trend: Trend
    breaches: Breaches
    recent: list[tuple[Sitting, Rulebook]]  # of practice, whatever the dates
    attempts: list[Sat]


def progress_of(school: School, viewer: Person, filters: Filters) -> Progress:
    if filters.exam:
        marking.close_overdue(school)
    with school.db.snapshot() as db:
        scope = scope_of(school, db, viewer, filters)
        [person], chosen, house = scope.people.values(), scope.chosen, filters.house
        scores, assumed, timed = (
            figures.by_person(db, replace(chosen, only=only))[person.id]
            for only in (None, "assumed", "timed")
        )
        for skill, score in assumed.by_skill.items():
            scores.add(skill, True, *astuple(score.assumed))
        recent = [] if filters.exam else sittings.latest(db, person.id, house, _RECENT_SITTINGS)
        return Progress(
            person,
            school.book(house) if house else school.book_of(person),
            skills_shown(school, house, scores),
            scores,
            timed,
            trend_in(school, db, chosen, filters),
            figures.breaches(db, chosen),
            [(each, school.version(each.rulebook_version_id)) for each in recent],
            attempts_in(db, scope)[0][1] if filters.exam else [],
        )

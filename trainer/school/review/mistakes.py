"""The clauses that are broken, and what the mistakes would have cost."""

from msgspec import Struct

from trainer.game.rulebook import Text
from trainer.school import School
from trainer.school.review.scope import Filters, scope_of
from trainer.store import figures
from trainer.store.figures import Breaches
from trainer.store.people import Person


class Report(Struct, frozen=True):
    breaches: Breaches
    people: dict[int, Person]


def mistakes(school: School, viewer: Person, filters: Filters) -> Report:
    with school.db.snapshot() as db:
        scope = scope_of(school, db, viewer, filters)
        return Report(figures.breaches(db, scope.chosen), scope.people)


def clause_title(school: School, clause: str, house: str | None) -> Text | None:
    """As that house words it today; failing that, any house, at any time."""
    for book in (school.book(house or school.default_house), *school.books.values()):
        if clause in book.clauses:
            return book.clauses[clause].title
    earlier = (school.version(each.id).clauses for each in school.versions())
    return next((clauses[clause].title for clauses in earlier if clause in clauses), None)

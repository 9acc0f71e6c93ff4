"""The answers behind a figure."""

from collections.abc import Iterator

from msgspec import Struct

from trainer.school import School
from trainer.school.paging import Page, page_of
from trainer.school.review.scope import Filters, scope_of
from trainer.store import figures, selected_answers
from trainer.store.people import Person
from trainer.store.selected_answers import Listed

_ANSWERS_A_PAGE = 50


class Listing(Struct, frozen=True):
    page: Page
    people: dict[int, Person]
    answers: list[Listed]


def one_page(school: School, viewer: Person, filters: Filters, wanted: int) -> Listing:
    with school.db.snapshot() as db:
        scope = scope_of(school, db, viewer, filters)
        page = page_of(figures.count(db, scope.chosen), _ANSWERS_A_PAGE, wanted)
        newest = selected_answers.newest(db, scope.chosen, page.rows.start, page.size)
    return Listing(page, scope.people, newest)


def every_answer(
    school: School, viewer: Person, filters: Filters
) -> Iterator[tuple[Person, Listed]]:
    with school.db.snapshot() as db:
        scope = scope_of(school, db, viewer, filters)
        for listed in selected_answers.every(db, scope.chosen):
            yield scope.people[listed.person_id], listed

"""A supervisor's comment, waiting for the first trainee."""

from collections.abc import Mapping
from random import Random

from trainer.school import School, comments
from trainer.school.review import answers
from trainer.school.review.scope import Filters
from trainer.store.people import Person

_SAID = "Repasa la regla antes del turno. / Read the clause before the shift."


def populate(school: School, cast: Mapping[str, Person], rng: Random) -> None:
    supervisor, wrong = cast["supervisor"], Filters(trainee=cast["trainee1"].id, only="wrong")
    for latest in answers.one_page(school, supervisor, wrong, 1).answers[:1]:
        comments.add(school, supervisor, latest.sitting_id, latest.item.number, _SAID, "demo")

"""In which house a trainee is judged."""

from collections.abc import Sequence

from sqlalchemy import Connection

from trainer.school import School, sight
from trainer.store import (
    groups,
)
from trainer.store.people import Person


def houses_for(
    school: School, db: Connection, viewer: Person, trainees: Sequence[Person]
) -> dict[int, list[str]]:
    """The houses of each one's groups, those of the viewer's own groups first."""
    own = {group.id for group in sight.own_groups(db, viewer) if not group.archived}
    joined, books = groups.houses_of(db, [each.id for each in trainees]), school.books
    found = {}
    for trainee in trainees:
        in_order = sorted(joined[trainee.id], key=lambda group: group[0] not in own)
        houses = dict.fromkeys(house for _, house in in_order if house in books)
        found[trainee.id] = list(houses) or [school.book_of(trainee).id]
    return found


def houses_of(
    school: School,
    db: Connection,
    viewer: Person,
    trainees: Sequence[Person],
    group_id: int | None = None,
) -> list[tuple[Person, str]]:
    """Each with the house to judge them by: within one group, that group's."""
    if group_id:
        house = sight.own_group(db, viewer, group_id).house
        return [(each, house) for each in trainees]
    houses = houses_for(school, db, viewer, trainees)
    return [(each, houses[each.id][0]) for each in trainees]

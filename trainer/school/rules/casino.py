"""The first set-up, and the choices that hold for the whole casino."""

from collections.abc import Collection
from functools import cache
from zoneinfo import available_timezones

from sqlalchemy import Connection

from trainer.files.rulebook_drafts import Draft
from trainer.files.rulebooks import DEFAULT_HOUSE
from trainer.school import RefusedError, School
from trainer.school.rules import drafting
from trainer.store import groups, houses, people
from trainer.store.people import Person
from trainer.words.language import later


@cache
def time_zones() -> list[str]:
    places = (name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return ["UTC", *sorted(places)]


def set_up(
    school: School, person: Person, draft: Draft, origin: str, zone: str | None, revision: int
) -> int:
    """Publishes the casino's own house as the default, and gives the version's id.

    The people and groups of its `origin` move to it.
    """
    with school.changing_houses() as db:
        house = drafting.add(school, db, draft, draft.book.name)
        _change(db, revision, set_up=True, default_house=house.id, zone=zone)
        if not house.version_id:
            people.move_to_the_default_house(db, origin)
            groups.move_to_house(db, house.id, leaving=origin)
        return drafting.publish_in(school, db, person, house)


def skip_set_up(school: School) -> None:
    with school.changing_houses() as db:
        _change(db, houses.casino(db).revision, set_up=True)


def choose(
    school: School, default_house: str, zone: str | None, hidden: Collection[str], revision: int
) -> None:
    school.book(default_house)
    if default_house in hidden:
        raise RefusedError(later("Trainees must be able to see the default house."))
    with school.changing_houses() as db:
        _change(db, revision, default_house=default_house, zone=zone, hidden=tuple(sorted(hidden)))


def _change(db: Connection, revision: int, **values: object) -> None:
    if values.get("zone") not in (None, *time_zones()):
        raise RefusedError(later("Choose a time zone from the list."))
    casino = houses.casino(db)
    if all(getattr(casino, name) == value for name, value in values.items()):
        return
    if casino.revision != revision:
        raise RefusedError(drafting.STALE)
    # Practising under the default records it as one's house, without its having been chosen.
    former = casino.default_house or DEFAULT_HOUSE
    if values.get("default_house", former) != former:
        people.move_to_the_default_house(db, former)
    houses.change_casino(db, **values)

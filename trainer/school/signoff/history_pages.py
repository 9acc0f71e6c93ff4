"""Reading the history. It holds ids, and what they name is looked up here."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from trainer.game.rulebook import Text
from trainer.school import School, sight
from trainer.store import assignments, certifications, exams, groups, history, people
from trainer.store.certifications import Certification
from trainer.store.history import Event, Filter
from trainer.store.people import Person

PAGE = 50
_EXPORT_BATCH = 2000
RULE_CHANGES = ("rules", "requirements")


class Page(Struct, frozen=True):
    events: list[Event]
    names: people.Names
    exams: dict[int, Text]
    groups: dict[int, str]
    certifications: dict[int, Certification]
    assignments: dict[int, tuple[str | None, int | None, int | None]]
    more: bool = False


def named(db: Connection, events: list[Event]) -> Page:
    def mentioned(key: str) -> set[int]:
        return {n for each in events if isinstance(n := each.details.get(key), int)}

    given = assignments.subjects(db, mentioned("assignment"))
    involved = {n for each in events for n in (each.actor_id, each.subject_id) if n}
    titled = exams.every(db) if mentioned("exam") or given else []
    return Page(
        events,
        people.names(db, involved),
        {each.id: (each.latest or each).draft.name for each in titled},
        groups.names(db, mentioned("group") | {n for *_, n in given.values() if n}),
        certifications.by_ids(db, mentioned("certification")),
        given,
    )


def for_supervisor(
    school: School, supervisor: Person, wanted: Filter
) -> tuple[Filter, list[Person]]:
    """Narrowed to their own trainees and the rule changes; and whom they may pick."""
    with school.db.reading() as db:
        if wanted.subject_id:
            sight.own_trainee(db, supervisor, wanted.subject_id)
        trainees = sight.own_trainees(db, supervisor)
    return replace(wanted, about=[each.id for each in trainees], or_kinds=RULE_CHANGES), trainees


def for_admin(school: School, wanted: Filter) -> tuple[Filter, list[Person]]:
    """A person picked here is found as the one who acted, too."""
    with school.db.reading() as db:
        return replace(wanted, subject_id=None, involving=wanted.subject_id), people.everyone(db)


def page(school: School, wanted: Filter, size: int = PAGE) -> Page:
    """Newest first."""
    with school.db.snapshot() as db:
        events = history.search(db, wanted, size + 1)
        return replace(named(db, events[:size]), more=len(events) > size)


def every_page(school: School, wanted: Filter) -> Iterator[Page]:
    yield (found := page(school, replace(wanted, before_id=None), _EXPORT_BATCH))
    while found.more:
        yield (found := page(school, replace(wanted, before_id=found.events[-1].id), _EXPORT_BATCH))

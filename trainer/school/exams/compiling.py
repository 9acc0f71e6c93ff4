"""Turn a draft into an edition: fetch its questions, have the engine key them, find its faults."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from msgspec import Struct
from sqlalchemy import Connection

from trainer.drills.sets.papers import plan, plan_changes
from trainer.drills.sets.slots import Slot
from trainer.exams import ready
from trainer.exams.draft import (
    MOST_QUESTIONS,
    Changes,
    Draft,
    Fixed,
    FromDrill,
    FromTag,
    Part,
    Scripted,
)
from trainer.exams.edition import Banked, Edition, Section
from trainer.game.rulebook import Text
from trainer.school import RefusedError, School
from trainer.school.situations import questions_of
from trainer.store import situations, written
from trainer.words.language import later


class Compiled(Struct, frozen=True):
    edition: Edition
    faults: list[tuple[int | None, RefusedError]]  # each with its part's position, if it has one


def compiled(school: School, draft: Draft) -> Compiled:
    version_id = school.version_ids[school.book(draft.house).id]
    sections: list[Section] = []
    faults: list[tuple[int | None, RefusedError]] = []
    with school.db.reading() as db:
        for position, part in enumerate(draft.parts):
            try:
                sections.append(_section(school, db, draft, version_id, part, sections))
            except RefusedError as fault:
                sections.append(_named_only(db, part))
                faults.append((position, fault))
    edition = Edition(draft, version_id, tuple(sections))
    return Compiled(edition, faults or [(None, fault) for fault in _faults_of_the_whole(edition)])


def _section(
    school: School, db: Connection, draft: Draft, version_id: int, part: Part, before: list[Section]
) -> Section:
    match part:
        case Fixed():
            stored = written.by_ids(db, [part.question_id]).get(part.question_id)
            if stored is None or stored.retired:
                raise RefusedError(later("This question has been retired."))
            return Section(part, stored.question.text, pool=(_banked(stored),))
        case FromTag():
            return Section(part, pool=_pool(db, draft, part, before))
        case Scripted():
            found = situations.by_ids(db, [part.situation_id]).get(part.situation_id)
            if found is None or found.retired:
                raise RefusedError(later("This situation has been retired."))
            steps = tuple(questions_of(found, school.version(version_id)))
            return Section(part, found.title, found.author_id, steps=steps)
        case FromDrill():
            if slots := _drill_slots(school, version_id, part.skill, part.count):
                return Section(part, slots=slots)
            raise RefusedError(later("This house has no such rule."))
        case Changes():
            if part.old_version_id not in (each.id for each in school.versions()):
                raise RefusedError(later("There is no such version of a rulebook."))
            if slots := _change_slots(school, part.old_version_id, version_id, part.count):
                return Section(part, slots=slots)
            raise RefusedError(later("No question has a different answer in these two rulebooks."))
    return Section(part)


def _named_only(db: Connection, part: Part) -> Section:
    titles: list[Text] = []
    if isinstance(part, Fixed):
        titles = [each.question.text for each in written.by_ids(db, [part.question_id]).values()]
    elif isinstance(part, Scripted):
        titles = [each.title for each in situations.by_ids(db, [part.situation_id]).values()]
    return Section(part, next(iter(titles), None))


def _banked(stored: written.Stored) -> Banked:
    return Banked(stored.id, stored.author_id, stored.question)


def _pool(db: Connection, draft: Draft, part: FromTag, before: list[Section]) -> tuple[Banked, ...]:
    """Large enough for every paper, whatever an earlier draw takes out of it."""
    fixed = {each.question_id for each in draft.parts if isinstance(each, Fixed)}
    pool = {s.id: _banked(s) for s in written.tagged(db, part.label) if s.id not in fixed}
    taken = sum(min(s.part.count, sum(each.id in pool for each in s.pool)) for s in before)
    if len(pool) - taken < part.count:
        message = later("This tag has too few questions that the exam does not use already: %(n)s.")
        raise RefusedError(message, n=max(0, len(pool) - taken))
    return tuple(pool.values())


# One seed for all, so that the mix that the author is shown is the one that is published.
@lru_cache(maxsize=512)
def _drill_slots(school: School, version_id: int, skill: str, count: int) -> tuple[Slot, ...]:
    return tuple(plan(school.version(version_id), skill, count, Random(0)))


@lru_cache(maxsize=32)
def _change_slots(school: School, old_id: int, new_id: int, count: int) -> tuple[Slot, ...]:
    return tuple(plan_changes(school.version(old_id), school.version(new_id), count, Random(0)))


def plan_ahead(school: School) -> Iterator[None]:
    """The drills of the default house's certification exam, so that its editor opens at once.

    Pauses after each drill.
    """
    house = school.default_house
    for part in ready.certification(school.book(house)).parts:
        if isinstance(part, FromDrill):
            _drill_slots(school, school.version_ids[house], part.skill, part.count)
            yield


def _faults_of_the_whole(edition: Edition) -> Iterator[RefusedError]:
    if not edition.sections:
        yield RefusedError(later("Add some questions first."))
    elif not edition.points:
        yield RefusedError(
            later("No question would be scored. Confirm the house's assumptions, or add others.")
        )
    if edition.length > MOST_QUESTIONS:
        yield RefusedError(later("An exam has %(n)s questions at most."), n=MOST_QUESTIONS)

"""What changed between two rulebook versions, and the drill on it."""

import secrets
from random import Random

from msgspec import Struct

from trainer.drills.changes import differences
from trainer.drills.changes.differences import Difference
from trainer.drills.sets.standalone import fair_order
from trainer.game.rulebook import Rulebook
from trainer.school import NotFoundError, RefusedError, School, practice
from trainer.store.people import Person
from trainer.store.rulebooks import Version
from trainer.store.sittings import Mode
from trainer.words.changes import worded_against
from trainer.words.language import later


class Changes(Struct, frozen=True):
    versions: list[Version]
    old_id: int | None  # None until one is chosen
    new_id: int
    old: Rulebook | None
    new: Rulebook
    in_force: bool  # the new one is its house's current version
    shown: list[Difference]
    unshown: list[Difference]


def between(school: School, person: Person, old_id: int | None, new_id: int | None) -> Changes:
    """By default, into the person's own house from its previous version, if it has one."""
    versions = school.versions()
    new_id = new_id or school.version_ids[school.book_of(person).id]
    new = _stored(school, versions, new_id)
    earlier = (each.id for each in versions if each.house == new.id and each.id < new_id)
    old_id = old_id or next(earlier, None)
    old = _stored(school, versions, old_id) if old_id else None
    found = differences.differences(old, new) if old else []
    shown = [each for each in found if each.question]
    unshown = [each for each in found if not each.question]
    in_force = school.version_ids.get(new.id) == new_id
    return Changes(versions, old_id, new_id, old, new, in_force, shown, unshown)


def start(school: School, person: Person, old_id: int, new_id: int) -> int:
    versions = school.versions()
    old, new = _stored(school, versions, old_id), _stored(school, versions, new_id)
    if school.version_ids.get(new.id) != new_id:
        raise RefusedError(later("A drill can only lead to a house's current rules."))

    def draw() -> practice.Episodes:
        rng = Random(secrets.randbits(64))
        questions = differences.sitting(old, new, rng)
        if not questions:
            raise RefusedError(later("No answer that was right before is wrong now."))
        return [[worded_against(old, questions[n])] for n in fair_order(questions, rng)]

    return practice.issue(school, person, new, Mode.CHANGES, Mode.CHANGES, draw, str(old_id))


def _stored(school: School, versions: list[Version], version_id: int) -> Rulebook:
    if all(version.id != version_id for version in versions):
        raise NotFoundError(version_id)
    return school.version(version_id)

"""Mastery and active time for a whole floor, worked out again only for who has practised."""

from collections.abc import Collection
from datetime import tzinfo
from random import Random
from weakref import WeakKeyDictionary

from msgspec import Struct
from sqlalchemy import Connection

from trainer.drills import offered
from trainer.drills.sets import mixing
from trainer.game.rulebook import Rulebook
from trainer.school import School, schedule
from trainer.school.schedule import Streak
from trainer.store import activity, reviews

_SAMPLES = 8, 400  # questions: the first settles nearly every skill


class _Known(Struct):
    """By person and house, each with a stamp that changes when there is more to count."""

    streaks: dict[tuple[int, str], tuple[tuple[int, tzinfo], dict[str, Streak]]] = {}
    active: dict[tuple[int, str], tuple[tuple[int, ...], int]] = {}
    unscored: dict[int, dict[str, tuple[str, ...]]] = {}


_KNOWN: WeakKeyDictionary[School, _Known] = WeakKeyDictionary()


def streaks(
    school: School, db: Connection, house: str, person_ids: Collection[int]
) -> dict[int, dict[str, Streak]]:
    """By person and skill. Those who have not begun are left out."""
    known, zone = _KNOWN.setdefault(school, _Known()).streaks, school.zone
    counts = reviews.counts(db, house, person_ids)
    found = {
        person_id: held[1]
        for person_id, count in counts.items()
        if (held := known.get((person_id, house))) and held[0] == (count, zone)
    }
    for person_id, by_skill in reviews.results(db, house, counts.keys() - found.keys()).items():
        found[person_id] = {skill: schedule.streak(each, zone) for skill, each in by_skill.items()}
        known[person_id, house] = (sum(map(len, by_skill.values())), zone), found[person_id]
    return found


def active_minutes(
    school: School, db: Connection, house: str, person_ids: Collection[int]
) -> dict[int, int]:
    """Those who have not begun are left out."""
    known, stamps = _KNOWN.setdefault(school, _Known()).active, activity.stamps(db, person_ids)
    found = {
        person_id: held[1]
        for person_id, stamp in stamps.items()
        if (held := known.get((person_id, house))) and held[0] == stamp
    }
    for person_id, ms in activity.active_ms(db, stamps.keys() - found.keys(), house).items():
        found[person_id] = ms // 60_000
        known[person_id, house] = stamps[person_id], found[person_id]
    return found


def unscored_skills(school: School, house: str) -> dict[str, tuple[str, ...]]:
    """Those whose every question rests on an assumption, with the settings that are assumed."""
    known, version_id = _KNOWN.setdefault(school, _Known()).unscored, school.version_ids[house]
    if version_id not in known:
        book = school.version(version_id)
        resting = {drill.skill: _always_rests_on(book, drill.skill) for drill in offered(book)}
        known[version_id] = {skill: settings for skill, settings in resting.items() if settings}
    return known[version_id]


def _always_rests_on(book: Rulebook, skill: str) -> tuple[str, ...]:
    for size in _SAMPLES:
        runs = mixing.mixed(book, Random(0), {skill: size})
        resting = [question.rests_on for run in runs for question in run]
        if not all(resting):
            return ()
    return tuple(sorted({setting for each in resting for setting in each}))

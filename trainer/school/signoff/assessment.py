"""How people stand against a house's requirements, in a few queries however many they are."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import timedelta
from functools import cache
from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection

from trainer.drills import offered
from trainer.school import School
from trainer.school.schedule import MASTERY_DAYS, Streak
from trainer.school.signoff import practice_totals
from trainer.school.signoff.defaults import requirements_of
from trainer.school.signoff.validity import Flag, Held, held, rules_changed_since
from trainer.store import (
    attempts,
    attendance,
    exams,
    groups,
    hands_on,
    table_tests,
)
from trainer.store.certifications import Certification, Need, Remark
from trainer.store.people import Person

TEST_LASTS = timedelta(days=90)

State = Literal[
    "certified", "expiring", "flagged", "expired", "ready-to-sign", "ready-for-test", "in-training"
]
_NOT_BEGUN = Streak()


class Readiness(Struct, frozen=True):
    house: str
    state: State
    latest: Held | None  # revoked or not
    needs: list[Need]  # every requirement for the next signature; the table test is last
    unmet: list[Need]
    app_minutes: int
    felt_minutes: int

    @property
    def certification(self) -> Certification | None:
        held = self.latest
        return held.certification if held and held.validity != "revoked" else None

    @property
    def flags(self) -> tuple[Flag, ...]:
        return self.latest.flags if self.latest else ()

    @property
    def missing(self) -> list[Need]:
        """Nothing, until a certification calls for renewal."""
        return [] if self.state == "certified" else self.unmet

    @property
    def may_deal(self) -> bool:
        return self.state in ("certified", "expiring")

    @property
    def table_test(self) -> Need:
        return self.needs[-1]

    @property
    def test_has_served(self) -> bool:
        """It is behind a certification that still holds, so it is no cause for remark."""
        return self.state == "certified" and self.table_test.remark == "used"

    @property
    def next_step(self) -> Literal["table-test", "signature"] | None:
        """The supervisor's, once the trainee has done their part."""
        if not self.unmet:
            return "signature"
        return "table-test" if self.missing == [self.table_test] else None


def readiness(
    school: School, db: Connection, trainees: Sequence[tuple[Person, str]]
) -> dict[int, Readiness]:
    by_house = defaultdict(list)
    for person, house in trainees:
        by_house[house].append(person.id)
    ids = [person.id for person, _ in trainees]
    latest = {(h.certification.person_id, h.certification.house): h for h in held(school, db, ids)}
    found: dict[int, Readiness] = {}
    for house, members in by_house.items():
        judge = _Judge(school, db, house, members)
        found |= {each: judge.readiness(each, latest.get((each, house))) for each in members}
    return found


def warm_up(school: School, person_ids: Collection[int]) -> None:
    with school.db.reading() as db:
        by_house = defaultdict(set)
        for person_id, joined in groups.houses_of(db, person_ids).items():
            for _, house in joined:
                by_house[house].add(person_id)
        for house in by_house.keys() & school.books.keys():
            _Judge(school, db, house, by_house[house])


class _Judge:
    """The evidence on some people in one house."""

    def __init__(self, school: School, db: Connection, house: str, ids: Collection[int]) -> None:
        self.house, self.now = house, school.local_now()
        self.asked = asked = requirements_of(school, db, house)
        taught = (drill.skill for drill in offered(school.book(house)))
        self.skills = [skill for skill in taught if skill not in asked.skills_excused]
        self.unscored = practice_totals.unscored_skills(school, house)
        self.streaks = practice_totals.streaks(school, db, house, ids)
        self.exams = [each for each in reversed(exams.every(db)) if each.id in asked.exam_ids]
        self.passed = attempts.exams_passed(db, ids)
        self.app = practice_totals.active_minutes(school, db, house, ids)
        self.felt = attendance.felt_minutes(db, house, ids)
        self.runs = hands_on.passes_in_a_row(db, house, ids)
        self.tests = table_tests.latest_results(db, house, ids)
        self.outdated = cache(lambda version_id: rules_changed_since(school, version_id))

    def readiness(self, person_id: int, latest: Held | None) -> Readiness:
        app, felt = self.app.get(person_id, 0), self.felt.get(person_id, 0)
        test = self._table_test(person_id, latest.certification if latest else None)
        needs = [*self._skills(person_id), *self._others(person_id, app, felt), test]
        unmet = [each for each in needs if each.unmet]
        state: State = "ready-to-sign"
        if unmet:
            state = "ready-for-test" if unmet == [test] else "in-training"
        if latest and latest.validity not in ("revoked", "replaced"):
            state = latest.validity
        return Readiness(self.house, state, latest, needs, unmet, app, felt)

    def _skills(self, person_id: int) -> Iterator[Need]:
        streaks, today = self.streaks.get(person_id, {}), self.now.date()
        for skill in self.skills:
            level, good_days = streaks.get(skill, _NOT_BEGUN).on(today)
            remark: Remark = "lapsed" if level == "lapsed" else ""
            if skill in self.unscored and level != "mastered":
                remark = "unscored"
            yield Need("skill", skill, good_days, MASTERY_DAYS, None, remark)

    def _others(self, person_id: int, app: int, felt: int) -> Iterator[Need]:
        for exam in self.exams:
            passed, name = (person_id, exam.id) in self.passed, (exam.latest or exam).draft.name
            remark: Remark = "" if passed or exam.live else "withdrawn"
            yield Need("exam", str(exam.id), int(passed), 1, name, remark)
        if self.asked.hours:
            yield Need("hours", "", app + felt, self.asked.hours * 60)
        if self.asked.felt_hours:
            yield Need("felt-hours", "", felt, self.asked.felt_hours * 60)
        for check in self.asked.checks:
            yield Need(
                "check", check.key, self.runs[person_id, check.key], check.passes, check.name
            )

    def _table_test(self, person_id: int, last: Certification | None) -> Need:
        """The latest one decides, and serves for one signature."""
        if (test := self.tests.get(person_id)) is None:
            return Need("table-test", "", 0, 1)
        remark: Remark = ""
        if test.outcome == "failed":
            remark = "failed"
        elif last and (
            test.id == last.table_test_id or test.ended_at < (last.revoked_at or last.signed_at)
        ):
            remark = "used"
        elif self.outdated(test.book_version_id):
            remark = "rules-changed"
        elif self.now - test.ended_at > TEST_LASTS:
            remark = "old"
        return Need("table-test", str(test.id), int(not remark), 1, None, remark)

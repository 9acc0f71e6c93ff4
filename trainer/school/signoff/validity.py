"""What a certification is worth today."""

from collections.abc import Collection
from datetime import timedelta
from functools import cache
from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection

from trainer.drills.changes.differences import answers_differ
from trainer.school import School
from trainer.store import (
    attempts,
    certifications,
    table_tests,
)
from trainer.store.certifications import Certification

EXPIRING_WITHIN = timedelta(days=30)

Validity = Literal["certified", "expiring", "flagged", "expired", "revoked", "replaced"]
Flag = Literal["rules", "exam", "table-test"]


class Held(Struct, frozen=True):
    """A certification, and what it is worth today."""

    certification: Certification
    validity: Validity
    flags: tuple[Flag, ...] = ()

    @property
    def is_void(self) -> bool:
        """Its last day no longer means anything."""
        return self.validity in ("revoked", "replaced")


def held(school: School, db: Connection, person_ids: Collection[int]) -> list[Held]:
    """All their certifications, oldest first."""
    every, passed = certifications.of_people(db, person_ids), attempts.exams_passed(db, person_ids)
    latest, today = {(c.person_id, c.house): c.id for c in every}, school.local_now().date()
    outdated = cache(lambda version_id: rules_changed_since(school, version_id))
    tests_in = cache(lambda house: table_tests.latest_results(db, house, person_ids))

    def judged(each: Certification) -> Held:
        if each.revoked_at:
            return Held(each, "revoked")
        if each.id != latest[each.person_id, each.house]:
            return Held(each, "replaced")
        flags: tuple[Flag, ...] = ("rules",) if outdated(each.book_version_id) else ()
        if any((each.person_id, exam_id) not in passed for exam_id in each.exam_ids):
            flags += ("exam",)
        test = tests_in(each.house).get(each.person_id)
        if test and test.outcome == "failed" and test.ended_at > each.signed_at:
            flags += ("table-test",)
        if today > each.last_day:
            return Held(each, "expired", flags)
        if flags:
            return Held(each, "flagged", flags)
        return Held(each, "expiring" if each.last_day - today < EXPIRING_WITHIN else "certified")

    return list(map(judged, every))


def rules_changed_since(school: School, version_id: int) -> bool:
    then = school.version(version_id)
    return answers_differ(then, school.book(then.id))


def signers(held: list[Held]) -> set[int]:
    """With those who revoked them."""
    pairs = ((each.certification.signer_id, each.certification.revoker_id) for each in held)
    return {each for pair in pairs for each in pair if each}

"""The table test: begun, marked point by point, and ended."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from trainer.school import NotFoundError, RefusedError, School, sight
from trainer.school.signoff.defaults import requirements_of
from trainer.school.signoff.papers import File, file_in
from trainer.school.signoff.signing import candidate
from trainer.store import history, people, table_tests
from trainer.store.people import Person
from trainer.store.table_tests import TableTest
from trainer.words.language import later

Then = Literal["save", "finish", "stop"]


class Shown(Struct, frozen=True):
    test: TableTest
    trainee: Person
    names: people.Names
    to_sign: File | None  # where this pass was the last thing needed


def begin(school: School, examiner: Person, person_id: int, house: str) -> int:
    """One that this examiner has left half marked is taken up again."""
    with school.db.writing() as db:
        candidate(school, db, examiner, person_id, house)
        for each in table_tests.of_person(db, person_id):
            if not each.outcome and (each.examiner_id, each.house) == (examiner.id, house):
                return each.id
        return table_tests.add(
            db,
            requirements_of(school, db, house).checklist,
            person_id=person_id,
            house=house,
            book_version_id=school.version_ids[house],
            examiner_id=examiner.id,
            started_at=school.now(),
        )


def _existing(db: Connection, test_id: int) -> TableTest:
    if (test := table_tests.by_id(db, test_id)) is None:
        raise NotFoundError
    return test


def find(school: School, viewer: Person, test_id: int) -> Shown:
    """Its trainee sees it once it is over."""
    with school.db.snapshot() as db:
        test = _existing(db, test_id)
        own = test.outcome and viewer.id == test.person_id
        trainee = (
            people.by_id(db, viewer.id) if own else sight.own_trainee(db, viewer, test.person_id)
        )
        assert trainee
        names = people.names(db, [test.examiner_id, test.person_id])
        return Shown(
            test, trainee, names, None if own else _to_sign(school, db, viewer, trainee, test)
        )


def _to_sign(
    school: School, db: Connection, viewer: Person, trainee: Person, test: TableTest
) -> File | None:
    if test.outcome != "passed" or not trainee.active:
        return None
    file = file_in(school, db, viewer, trainee)
    found = file.by_house.get(test.house)
    return file if found and not found.unmet and found.table_test.key == str(test.id) else None


def mark(
    school: School,
    examiner: Person,
    test_id: int,
    marks: Mapping[int, bool],
    note: str | None,
    then: Then,
) -> TableTest:
    """Points left out stay as they were. With one still unmarked, it is saved and not finished.

    Any of the trainee's supervisors may stop a test. Only its examiner marks it.
    """
    with school.db.writing() as db:
        was = _existing(db, test_id)
        sight.own_trainee(db, examiner, was.person_id)
        if was.examiner_id != examiner.id and (then != "stop" or marks or note is not None):
            raise RefusedError(later("Only the supervisor who began this test can mark it."))
        merged = [marks.get(number, earlier) for number, earlier in enumerate(was.marks)]
        test = replace(was, marks=merged, note=was.note if note is None else note)
        if was.outcome:
            if test != was:
                raise RefusedError(later("This test is over, and its marks cannot be changed."))
            return was
        if then == "stop":
            test = replace(test, outcome="stopped", ended_at=school.now())
        elif then == "finish" and None not in merged:
            test = replace(
                test, outcome="passed" if _passes(test) else "failed", ended_at=school.now()
            )
        if not table_tests.save_if_unchanged(db, test):
            raise RefusedError(later("This test was changed meanwhile. Reload, and try again."))
        if test.outcome:
            facts = {"test": test.id, "house": test.house, "outcome": test.outcome}
            history.record(db, school.now(), examiner.id, "table-test", test.person_id, **facts)
        return test


def _passes(test: TableTest) -> bool:
    marked = zip(test.checklist.points, test.marks, strict=True)
    enough = test.marks.count(True) * 100 >= test.checklist.pass_percent * len(test.marks)
    return enough and all(mark for point, mark in marked if point.must_pass)

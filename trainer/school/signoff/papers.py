"""What is kept on file: a person's sign-off, their record and their certificates."""

from msgspec import Struct
from sqlalchemy import Connection

from trainer.school import NotFoundError, School, sight
from trainer.school.audits.record import confirmed
from trainer.school.signoff import assessment, history_pages, signing, validity
from trainer.school.signoff.assessment import Readiness
from trainer.school.signoff.validity import Held
from trainer.store import (
    attempts,
    attendance,
    certifications,
    exams,
    hands_on,
    history,
    people,
    scores,
    table_tests,
)
from trainer.store.attempts import Attempt
from trainer.store.attendance import Entry
from trainer.store.audits.listing import Listed, Remark
from trainer.store.certifications import Need
from trainer.store.exams import Published
from trainer.store.hands_on import Try
from trainer.store.people import Names, Person
from trainer.store.scores import Scores, Tally
from trainer.store.table_tests import TableTest
from trainer.words.labels import SKILLS


class File(Struct, frozen=True):
    """One person's, in every house. Its lists are oldest first."""

    trainee: Person
    by_house: dict[str, Readiness]
    offers: dict[str, signing.Offer]
    held: list[Held]
    tests: list[TableTest]
    attendance: list[Entry]
    tries: list[Try]
    names: Names


class Record(Struct, frozen=True):
    file: File
    at_signing: dict[int, list[Need]]
    practice: dict[str, dict[str, Tally]]  # by house and skill
    attempts: list[tuple[Attempt, Published]]
    history: history_pages.Page
    findings: list[tuple[Listed, Remark | None]]  # those that stand confirmed


class Certificate(Struct, frozen=True):
    trainee: Person
    held: Held
    needs: list[Need]
    test: TableTest | None
    names: Names


def file_in(school: School, db: Connection, viewer: Person, trainee: Person) -> File:
    houses, only = signing.houses_open_to(school, db, viewer, trainee), [trainee.id]
    held, tests = validity.held(school, db, only), table_tests.of_person(db, trainee.id)
    entries, tries = attendance.of_people(db, only), hands_on.of_people(db, only)
    staff = {each.instructor_id for each in entries} | {each.instructor_id for each in tries}
    staff |= {each.examiner_id for each in tests} | validity.signers(held)
    by_house = {h: assessment.readiness(school, db, [(trainee, h)])[trainee.id] for h in houses}
    return File(
        trainee,
        by_house,
        {house: signing.offer(school, db, each) for house, each in by_house.items()},
        held,
        tests,
        entries,
        tries,
        people.names(db, staff | {trainee.id}),
    )


def _in_course_order(practised: Scores) -> dict[str, Tally]:
    tallies = {skill: practised.by_skill[skill].counted for skill in SKILLS}
    return {skill: tally for skill, tally in tallies.items() if tally.answers}


def own_file(school: School, person: Person) -> File:
    with school.db.snapshot() as db:
        return file_in(school, db, person, person)


def file_of(school: School, supervisor: Person, person_id: int) -> File:
    with school.db.snapshot() as db:
        return file_in(school, db, supervisor, sight.own_trainee(db, supervisor, person_id))


def record_of(school: School, supervisor: Person, person_id: int) -> Record:
    with school.db.snapshot() as db:
        file = file_in(school, db, supervisor, sight.own_trainee(db, supervisor, person_id))
        signed = (each.certification.id for each in file.held)
        practice = {h: scores.scores(db, h, person_id)[person_id] for h in school.books}
        ended = (each for each in attempts.of_person(db, person_id) if each.ended_at)
        events = history.search(db, history.Filter(subject_id=person_id))[::-1]
        return Record(
            file,
            {each: certifications.needs_at_signing(db, each) for each in signed},
            {house: _in_course_order(each) for house, each in practice.items() if each.by_skill},
            [(each, exams.published(db, each.edition_id)) for each in ended],
            # A finding that was dismissed must leave no trace here.
            history_pages.named(db, [each for each in events if "audit" not in each.details]),
            confirmed(db, person_id)[::-1],
        )


def certificate(school: School, viewer: Person, certification_id: int) -> Certificate:
    with school.db.snapshot() as db:
        found = certifications.by_ids(db, [certification_id]).get(certification_id)
        if found is None:
            raise NotFoundError
        own = viewer.id == found.person_id
        trainee = viewer if own else sight.own_trainee(db, viewer, found.person_id)
        [held] = (h for h in validity.held(school, db, [trainee.id]) if h.certification == found)
        test = table_tests.by_id(db, found.table_test_id) if found.table_test_id else None
        named = validity.signers([held]) | {trainee.id} | ({test.examiner_id} if test else set())
        needs = certifications.needs_at_signing(db, found.id)
        return Certificate(trainee, held, needs, test, people.names(db, named))

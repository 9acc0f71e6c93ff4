"""A trainee's exams: what is on offer, starting an attempt, and handing it in."""

from datetime import datetime
from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection

from trainer.exams.edition import Edition
from trainer.school import NotFoundError, RefusedError, School, table
from trainer.school.exams import edition_of, marking, papers, published, terms
from trainer.school.exams.papers import Issue
from trainer.school.exams.terms import Terms
from trainer.school.exams.work import Work, work_of
from trainer.store import allowances, attempts, exam_answers, exams, people, sittings
from trainer.store.assignments import exam_ids_for
from trainer.store.attempts import Attempt
from trainer.store.exams import Exam, Published
from trainer.store.people import Person
from trainer.store.sittings import Mode
from trainer.words.language import later

State = Literal["running", "paused", "collecting", "over"]


class Offer(Struct, frozen=True):
    exam: Exam
    terms: Terms
    attempts: list[Attempt]

    @property
    def open_attempt(self) -> Attempt | None:
        return next((each for each in self.attempts if not each.ended_at), None)


class Desk(Struct, frozen=True):
    """An attempt as its trainee has it in front of them."""

    attempt: Attempt
    edition: Published
    work: Work
    stamps: dict[int, int]


def state_of(attempt: Attempt, now: datetime) -> State:
    if attempt.ended_at or attempt.paused_at:
        return "over" if attempt.ended_at else "paused"
    return "collecting" if attempt.deadline and attempt.deadline <= now else "running"


def _offer(
    school: School, db: Connection, exam: Exam, person: Person, made: list[Attempt]
) -> Offer:
    theirs = [each for each in made if each.exam_id == exam.id]
    granted = allowances.of_exam(db, exam.id)[person.id]
    assert exam.latest
    restricted = exam.latest.draft.assignees_only
    assigned = restricted and exam.id in exam_ids_for(db, person.id, school.now())
    return Offer(exam, terms.terms_for(school, exam, theirs, granted, assigned), theirs)


def offers(school: School, person: Person) -> list[Offer]:
    """Those that are open or coming, and those that the trainee has sat."""
    marking.close_overdue(school)
    with school.db.reading() as db:
        made = attempts.of_person(db, person.id)
        found = [_offer(school, db, each, person, made) for each in exams.every(db) if each.latest]
    return [
        o for o in found if o.attempts or o.terms.bar not in ("withdrawn", "not-assigned", "closed")
    ]


def _own_offer(school: School, db: Connection, person: Person, exam_id: int) -> Offer:
    return _offer(school, db, published(db, exam_id), person, attempts.of_person(db, person.id))


def offer(school: School, person: Person, exam_id: int) -> tuple[Offer, Edition]:
    marking.close_overdue(school)
    with school.db.reading() as db:
        found = _own_offer(school, db, person, exam_id)
    assert found.exam.latest
    return found, edition_of(school, found.exam.latest.id)


def start(school: School, person: Person, exam_id: int, number: int) -> int:
    """`number` is the attempt that the page offered, so that a second click starts no other."""
    marking.close_overdue(school)
    with school.db.reading() as db:
        found = _own_offer(school, db, person, exam_id)
    if begun := _begun_already(found, number):
        return begun.id
    shown = found.exam.latest
    assert shown
    issue = papers.give_out(school, shown.id)
    with school.db.writing() as db:
        found = _own_offer(school, db, person, exam_id)
        if begun := _begun_already(found, number):
            return begun.id
        deadline = terms.deadline(school.now(), found.terms.minutes, found.terms.closes_at)
        return begin(school, db, person, shown, issue, len(found.attempts) + 1, deadline)


def _begun_already(found: Offer, number: int) -> Attempt | None:
    begun = found.open_attempt or next((a for a in found.attempts if a.number == number), None)
    if begun is None and found.terms.bar:
        raise RefusedError(later("This exam cannot be started now."))
    return begun


def begin(
    school: School,
    db: Connection,
    person: Person,
    edition: Published,
    issue: Issue,
    number: int | None,
    deadline: datetime | None,
) -> int:
    """With no number it is a preview."""
    now, book_id = school.now(), edition.book_version_id
    mode = Mode.EXAM if number else Mode.PREVIEW
    episodes, questions_id, rounds_id = [[each] for each in issue.packed], None, None
    if episodes:
        questions_id = sittings.begin(db, person.id, book_id, mode, Mode.EXAM, episodes, now)
    if issue.shift:
        rounds_id = table.seat(school, db, person, book_id, mode, issue.shift)
    attempt_id = attempts.add(
        db,
        issue.paper,
        exam_id=edition.exam_id,
        edition_id=edition.id,
        person_id=person.id,
        number=number,
        questions_id=questions_id,
        rounds_id=rounds_id,
        started_at=now,
        deadline=deadline,
    )
    closed_book = number and not edition.draft.open_book
    if closed_book and not people.hold_to_attempt(db, person.id, attempt_id):
        raise RefusedError(later("Hand in the exam that you are sitting first."))
    return attempt_id


def own(db: Connection, person: Person, attempt_id: int) -> Attempt:
    attempt = attempts.by_id(db, attempt_id)
    if attempt is None or attempt.person_id != person.id:
        raise NotFoundError
    return attempt


def as_it_stands(school: School, person: Person, attempt_id: int) -> Attempt:
    with school.db.reading() as db:
        attempt = own(db, person, attempt_id)
    if not terms.is_overdue(attempt, school.now()):
        return attempt
    with school.db.writing() as db:
        return marking.current(school, db, own(db, person, attempt_id))


def desk(school: School, person: Person, attempt_id: int) -> Desk:
    attempt = as_it_stands(school, person, attempt_id)
    with school.db.snapshot() as db:
        stamps = {n: sent.stamp for n, sent in exam_answers.written(db, attempt_id).items()}
        edition = exams.published(db, attempt.edition_id)
        return Desk(attempt, edition, work_of(db, attempt), stamps)


def hand_in(school: School, person: Person, attempt_id: int) -> None:
    with school.db.writing() as db:
        attempt = marking.current(school, db, own(db, person, attempt_id))
        if not (attempt.ended_at or attempt.paused_at):
            marking.end(school, db, attempt, "handed-in")

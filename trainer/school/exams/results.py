"""An attempt's result, and who may see its answers."""

from msgspec import Struct
from sqlalchemy import Connection

from trainer.exams.grading import Mark
from trainer.exams.paper import Entry
from trainer.game.rulebook import Rulebook, Text
from trainer.questions.question import Action, Question
from trainer.questions.written import Given, Written
from trainer.school import NotFoundError, School
from trainer.school.exams import existing, marking, terms
from trainer.school.exams.work import Work, work_of
from trainer.school.sight import supervises
from trainer.shift.reasking import key_under
from trainer.store import attempts, exam_answers, exams, people, question_reports
from trainer.store.answers import Item
from trainer.store.attempts import Attempt, Grade, Graded
from trainer.store.exam_answers import Sent
from trainer.store.exams import Exam, Published
from trainer.store.people import Person, Role
from trainer.store.question_reports import Report


class Line(Struct, frozen=True):
    """One question of the paper, with its answer and its key."""

    entry: Entry
    mark: Mark
    written: Written | None = None
    given: Given = ()
    item: Item | None = None
    new_key: Action | None = None  # where a regrade has changed it
    mistakes: list[tuple[Item, Action | None]] = []  # of a round, each with any new key


class Result(Struct, frozen=True):
    attempt: Attempt
    trainee: Person
    exam: Exam
    edition: Published
    book: Rulebook
    work: Work
    grades: list[tuple[Grade, Person | None]]
    lines: list[Line]  # empty until the viewer may see the answers
    late: list[Sent]
    reports: list[Report]
    oversees: bool
    supervises: bool


def may_oversee(db: Connection, viewer: Person, trainee: Person) -> bool:
    """A pit boss answers for the marks of every exam. Nobody oversees their own."""
    return viewer.id != trainee.id and (
        Role.PIT_BOSS in viewer.roles or supervises(db, viewer, trainee)
    )


def attempt_for(db: Connection, viewer: Person, attempt_id: int) -> tuple[Attempt, Person]:
    attempt = attempts.by_id(db, attempt_id)
    trainee = attempt and people.by_id(db, attempt.person_id)
    if not (attempt and trainee):
        raise NotFoundError
    if viewer.id != trainee.id and not (attempt.number and may_oversee(db, viewer, trainee)):
        raise NotFoundError
    return attempt, trainee


def shows_answers(school: School, db: Connection, viewer: Person, attempt: Attempt) -> bool:
    """To somebody who may open the attempt."""
    if not attempt.ended_at:
        return False
    if viewer.id != attempt.person_id or not attempt.number:
        return True
    return terms.answers_are_out(school, db, existing(db, attempt.exam_id), viewer.id)


def result(school: School, viewer: Person, attempt_id: int) -> Result:
    marking.close_overdue(school)
    with school.db.snapshot() as db:
        attempt, trainee = attempt_for(db, viewer, attempt_id)
        edition, work = exams.published(db, attempt.edition_id), work_of(db, attempt)
        grades = attempts.grades_of(db, attempt_id)
        shown = shows_answers(school, db, viewer, attempt)
        return Result(
            attempt,
            trainee,
            existing(db, attempt.exam_id),
            edition,
            school.version(edition.book_version_id),
            work,
            [(g, people.by_id(db, g.actor_id) if g.actor_id else None) for g in grades],
            lines_of(school, work, grades[-1].graded) if shown else [],
            exam_answers.late(db, attempt_id),
            question_reports.of_attempt(db, attempt_id),
            may_oversee(db, viewer, trainee),
            supervises(db, viewer, trainee),
        )


def lines_of(school: School, work: Work, graded: Graded) -> list[Line]:
    book, lines = marking.corrected_book(school, graded.corrections), []
    for entry, mark in zip(work.paper, graded.marks, strict=True):
        if entry.place == "written":
            question = marking.keyed(entry, graded.corrections)
            lines.append(Line(entry, mark, question, work.written.get(entry.number, ())))
        elif entry.place == "questions":
            item = work.questions[entry.number - 1]
            lines.append(Line(entry, mark, item=item, new_key=new_key(item.question, book)))
        else:
            mistakes = marking.mistakes_in_round(work, entry, book)
            keyed = [(each, new_key(each.question, book)) for each in mistakes]
            lines.append(Line(entry, mark, mistakes=keyed))
    return lines


def new_key(question: Question[Text], book: Rulebook | None) -> Action | None:
    """The right answer under a regrade's rulebook, if the one that was issued no longer is."""
    key = book and key_under(question, book)
    changed = key and key.accepted and question.accepted[0] not in key.accepted
    return key.accepted[0] if key and changed else None

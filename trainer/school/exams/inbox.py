"""A trainee reports a question, and its author answers."""

from msgspec import Struct
from msgspec.structs import replace

from trainer.exams.paper import Entry
from trainer.game.rulebook import Text
from trainer.questions.question import Action, Question
from trainer.school import NotFoundError, RefusedError, School
from trainer.school.exams import marking, sitting
from trainer.school.exams.results import new_key
from trainer.store import answers, attempts, exams, people, question_reports
from trainer.store.attempts import Attempt
from trainer.store.exams import Published
from trainer.store.people import Person
from trainer.store.question_reports import Report
from trainer.words.language import later

LONGEST_TEXT = 1000
MOST_IN_AN_ATTEMPT = 20


class Letter(Struct, frozen=True):
    report: Report
    attempt: Attempt
    trainee: Person
    edition: Published
    entry: Entry  # a written question has the key that is now in force
    question: Question[Text] | None  # if it was asked at the table
    new_key: Action | None  # of that question, where a regrade has changed it


def report(school: School, person: Person, attempt_id: int, position: int, text: str) -> None:
    """A question that the engine made goes to whoever published the exam."""
    with school.db.writing() as db:
        attempt = sitting.own(db, person, attempt_id)
        paper, made = attempts.paper_of(db, attempt_id), question_reports.of_attempt(db, attempt_id)
        if not 0 < position <= len(paper) or not 0 < len(text) <= LONGEST_TEXT:
            message = later("Choose a question, and say what is wrong in up to %(n)s characters.")
            raise RefusedError(message, n=LONGEST_TEXT)
        if any((each.position, each.text) == (position, text) for each in made):
            return
        if len(made) >= MOST_IN_AN_ATTEMPT:
            raise RefusedError(later("An attempt takes %(n)s reports at most."), n=len(made))
        publisher = exams.published(db, attempt.edition_id).publisher_id
        author = paper[position - 1].author_id or publisher
        question_reports.add(db, attempt_id, position, author, text, school.now())


def waiting_for(school: School, author: Person) -> int:
    with school.db.reading() as db:
        return len(question_reports.waiting(db, author.id))


def letters(school: School, author: Person | None) -> list[Letter]:
    """This author's, or everybody's."""
    found = []
    with school.db.snapshot() as db:
        for each in question_reports.waiting(db, author.id if author else None):
            attempt = attempts.by_id(db, each.attempt_id)
            trainee = attempt and people.by_id(db, attempt.person_id)
            if not (attempt and trainee):
                raise NotFoundError
            entry, question = attempts.paper_of(db, attempt.id)[each.position - 1], None
            if entry.place == "questions" and attempt.questions_id:
                [item] = answers.items_of(db, attempt.questions_id, entry.number, entry.number)
                question = item.question
            edition = exams.published(db, attempt.edition_id)
            corrections = exams.corrections_of(db, edition.id)
            if entry.written:
                entry = replace(entry, written=marking.keyed(entry, corrections))
            book = marking.corrected_book(school, corrections)
            key = new_key(question, book) if question else None
            found.append(Letter(each, attempt, trainee, edition, entry, question, key))
    return found


def reply(school: School, report_id: int, text: str) -> None:
    if len(text) > LONGEST_TEXT:
        raise RefusedError(later("Use %(n)s characters at most."), n=LONGEST_TEXT)
    with school.db.writing() as db:
        question_reports.reply(db, report_id, text)

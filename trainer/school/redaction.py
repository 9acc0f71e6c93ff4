"""Blank the typed text that could tell who an erased person was."""

import re

from sqlalchemy import Connection, update

from trainer.questions.folding import plain
from trainer.questions.written import Written
from trainer.questions.written.marking import chosen
from trainer.school.audits import names
from trainer.school.exams import marking
from trainer.school.matching import PARTICLES
from trainer.store import attempts, exams, history, personal
from trainer.store.exam_answers import exam_answers
from trainer.store.people import Person

_ERASED_WORDS = ["…"]


def redact(db: Connection, holder: Person) -> None:
    _blank_shared_reasons(db, holder)
    names.forget(db, holder)
    personal.blank_free_text(db, holder.id)
    _blank_short_answers(db, holder.id)


def _short_questions(db: Connection, attempt: attempts.Attempt) -> dict[int, list[Written]]:
    """By number: each as it was issued, and as it is keyed now."""
    corrections = exams.corrections_of(db, attempt.edition_id)
    return {
        entry.number: [entry.written, marking.keyed(entry, corrections)]
        for entry in attempts.paper_of(db, attempt.id)
        if entry.written and entry.written.kind == "short"
    }


def _blank_short_answers(db: Connection, person_id: int) -> None:
    """One that a key accepts is the author's wording, and stays, so that a regrade scores alike."""
    for attempt in attempts.of_person(db, person_id):
        short = _short_questions(db, attempt)
        written = exam_answers.select().filter_by(attempt_id=attempt.id, place="written")
        for row in db.execute(written.where(exam_answers.c.number.in_(short))).all():
            if row.given and not any(chosen(each, row.given) for each in short[row.number]):
                db.execute(update(exam_answers).filter_by(id=row.id).values(given=_ERASED_WORDS))


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{2,}", plain(text)))


def _blank_shared_reasons(db: Connection, holder: Person) -> None:
    """A reason may cover a class, as a regrade's does. If it names them, every copy goes."""
    identity = _words(f"{holder.name} {holder.username}") - PARTICLES
    entries = history.search(db, history.Filter(subject_id=holder.id))
    given = {each.details.get("reason", "") for each in entries}
    personal.blank_reasons(db, [each for each in given if _words(each) & identity])

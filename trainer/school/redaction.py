"""Blank the typed text that could tell who an erased person was."""

import re

from sqlalchemy import Connection

from trainer.questions.folding import plain
from trainer.questions.written import Written
from trainer.questions.written.marking import chosen
from trainer.school.audits import names
from trainer.school.exams import marking
from trainer.school.matching import PARTICLES
from trainer.store import attempts, exam_answers, exams, history, personal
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
        for sent in exam_answers.every_written(db, attempt.id):
            keys = short.get(sent.number)
            if keys and sent.given and not any(chosen(each, sent.given) for each in keys):
                exam_answers.overwrite(db, sent.id, _ERASED_WORDS)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{2,}", plain(text)))


def _blank_shared_reasons(db: Connection, holder: Person) -> None:
    """A reason may cover a class, as a regrade's does. If it names them, every copy goes."""
    identity = _words(f"{holder.name} {holder.username}") - PARTICLES
    entries = history.search(db, history.Filter(subject_id=holder.id))
    given = {each.details.get("reason", "") for each in entries}
    personal.blank_reasons(db, [each for each in given if _words(each) & identity])

"""Writing, sitting, overseeing and regrading quizzes and exams."""

from functools import lru_cache

from sqlalchemy import Connection

from trainer.exams.edition import Edition
from trainer.school import NotFoundError, School
from trainer.store import exams
from trainer.store.exams import Exam, Published


def existing(db: Connection, exam_id: int) -> Exam:
    for exam in exams.every(db, only=exam_id):
        return exam
    raise NotFoundError


def published(db: Connection, exam_id: int) -> Exam:
    """One that has an edition, even if it is withdrawn."""
    exam = existing(db, exam_id)
    if not exam.latest:
        raise NotFoundError
    return exam


def numbered(db: Connection, exam_id: int, number: int) -> Published:
    editions = existing(db, exam_id).editions
    if number > len(editions):
        raise NotFoundError
    return editions[number - 1]


@lru_cache(maxsize=32)
def edition_of(school: School, edition_id: int) -> Edition:
    with school.db.reading() as db:
        return exams.edition(db, edition_id)

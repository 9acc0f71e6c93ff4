"""Writing, sitting, overseeing and regrading quizzes and exams."""

from functools import lru_cache

from sqlalchemy import Connection

from trainer.exams.edition import Edition
from trainer.school import NotFoundError, School
from trainer.store import exams
from trainer.store.exams import Exam


def existing(db: Connection, exam_id: int) -> Exam:
    for exam in exams.every(db, only=exam_id):
        return exam
    raise NotFoundError


@lru_cache(maxsize=32)
def edition_of(school: School, edition_id: int) -> Edition:
    with school.db.reading() as db:
        return exams.edition(db, edition_id)

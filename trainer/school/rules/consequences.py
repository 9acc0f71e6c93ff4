"""What a house's rules, drafted or just published, do to the answers and the exams."""

from trainer.drills.changes.differences import answers_differ
from trainer.game.rulebook import Rulebook
from trainer.school import School
from trainer.store import exams


def exams_outdated_by(school: School, book: Rulebook) -> int:
    """How many of the house's live exams are keyed by rules that give other answers."""
    with school.db.reading() as db:
        live = [exam.live for exam in exams.every(db) if exam.live]
    keyed_by = (school.version(edition.book_version_id) for edition in live)
    return sum(old.id == book.id and answers_differ(old, book) for old in keyed_by)


def replaced_with_other_answers(school: School, version_id: int) -> int | None:
    """The id of the version before this one, if their answers differ."""
    book = school.version(version_id)
    earlier = (v.id for v in school.versions() if v.house == book.id and v.id < version_id)
    old = next(earlier, None)
    return old if old and answers_differ(school.version(old), book) else None

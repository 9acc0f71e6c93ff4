"""After a change of rules: the questions whose key changes, in live exams and in the bank."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct

from trainer.drills.changes.differences import answers_differ
from trainer.exams.outdated import Rekeyed, changed_clauses, rekeyed
from trainer.exams.paper import sources
from trainer.game.rulebook import Rulebook, Text
from trainer.questions.question import Question
from trainer.questions.written import Written
from trainer.school import RefusedError, School
from trainer.school.exams import edition_of, terms
from trainer.school.situations import questions_of
from trainer.store import exams, situations, written
from trainer.store.exams import Exam


class Touched(Struct, frozen=True):
    """Of one exam or, with none, of a house's situations and written questions."""

    exam: Exam | None
    old: Rulebook
    new: Rulebook
    steps: list[tuple[Text, Rekeyed]]  # each with its situation's title
    written: dict[int, Written]  # linked to a clause that changed; only a person can key them
    generated: list[str]  # the changed clauses on which the engine makes questions


def touched(school: School) -> list[Touched]:
    with school.db.reading() as db:
        on_hold = [exam for exam in exams.every(db) if terms.is_on_hold(school, exam)]
    in_the_bank = (_in_the_bank(school, book) for book in school.books.values())
    return [_in_an_exam(school, exam) for exam in on_hold] + list(filter(None, in_the_bank))


def _steps(
    title: Text, steps: Iterable[Question[Text]], new: Rulebook
) -> list[tuple[Text, Rekeyed]]:
    return [(title, each) for each in rekeyed(steps, new)]


def _in_an_exam(school: School, exam: Exam) -> Touched:
    assert exam.live
    edition = edition_of(school, exam.live.id)
    old = school.version(edition.book_version_id)
    new = school.book(old.id)
    changed, asked = changed_clauses(old, new), sources(edition)
    return Touched(
        exam,
        old,
        new,
        [step for s in edition.sections if s.title for step in _steps(s.title, s.steps, new)],
        {b.id: b.question for s in asked if (b := s.banked) and b.question.clause in changed},
        sorted({s.slot.clause for s in asked if s.slot} & changed),
    )


def _in_the_bank(school: School, new: Rulebook) -> Touched | None:
    """Since the last version of the house that had other answers."""
    earlier = (school.version(each.id) for each in school.versions() if each.house == new.id)
    old = next((book for book in earlier if answers_differ(book, new)), None)
    if old is None:
        return None
    with school.db.reading() as db:
        scripted, bank = situations.of_house(db, new.id), written.search(db, "", None, None)
    steps = []
    for stored in scripted:
        with suppress(RefusedError):  # it had no key under the old rules either
            steps += _steps(stored.title, questions_of(stored, old), new)
    changed = changed_clauses(old, new)
    linked = {each.id: each.question for each in bank if each.question.clause in changed}
    return Touched(None, old, new, steps, linked, [])

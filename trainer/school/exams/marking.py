"""Mark an attempt from what is stored, and close it."""

from msgspec import Struct
from sqlalchemy import Connection

from trainer.exams.grading import Corrections, Mark, score
from trainer.exams.paper import Entry, Paper, Place
from trainer.game.rulebook import Rulebook
from trainer.questions.written import Given, Written, credit, rekeyed
from trainer.school import School
from trainer.school.exams import terms
from trainer.shift.reasking import key_under, verdict_under
from trainer.shift.state import restored
from trainer.store import answers, attempts, exam_answers, exams, people, shifts
from trainer.store.answers import Item
from trainer.store.attempts import Attempt, Cause, Grade, Graded

_EVERY_ITEM = 2**31 - 1


class Work(Struct, frozen=True):
    """A paper, and all that the trainee has put on it."""

    paper: Paper
    written: dict[int, Given]
    questions: list[Item]
    steps: list[Item]  # of the rounds, those that have a mark
    round_in_play: int | None  # none once all are dealt

    def is_answered(self, entry: Entry) -> bool:
        if entry.place == "written":
            return bool(self.written.get(entry.number))
        if entry.place == "questions":
            return self.questions[entry.number - 1].answer is not None
        return self.round_in_play is None or entry.number < self.round_in_play

    def answered_at(self, place: Place) -> int:
        return sum(self.is_answered(entry) for entry in self.paper if entry.place == place)

    @property
    def unanswered(self) -> int:
        return sum(not self.is_answered(entry) for entry in self.paper)


def work_of(db: Connection, attempt: Attempt) -> Work:
    def items(sitting_id: int | None) -> list[Item]:
        return answers.items_of(db, sitting_id, 1, _EVERY_ITEM) if sitting_id else []

    table = shifts.load(db, attempt.rounds_id) if attempt.rounds_id else None
    shift = restored(table.state) if table else None
    return Work(
        attempts.paper_of(db, attempt.id),
        {n: tuple(sent.given) for n, sent in exam_answers.written(db, attempt.id).items()},
        items(attempt.questions_id),
        [step for step in items(attempt.rounds_id) if step.answer],
        shift.round if shift and not shift.over else None,
    )


def keyed(entry: Entry, corrections: Corrections) -> Written:
    assert entry.written
    later_key = corrections.keys.get(entry.source)
    return (later_key and rekeyed(entry.written, later_key)) or entry.written


def corrected_book(school: School, corrections: Corrections) -> Rulebook | None:
    return school.version(corrections.book_version_id) if corrections.book_version_id else None


def verdict(item: Item, book: Rulebook | None, keep_if_moot: bool = False) -> tuple[bool, bool]:
    """Whether it is right, and whether it is scored: as issued, or else under this rulebook."""
    question, answer = item.question, item.answer
    if book is None:
        return (answer.correct, not answer.assumed) if answer else (False, not question.rests_on)
    if answer is None:
        key = key_under(question, book)
        return False, key is not None and not key.rests_on
    found = verdict_under(question, answer.given, book)
    if found:
        return found.correct, not found.assumed
    return answer.correct, keep_if_moot and not answer.assumed


def mistakes_in_round(work: Work, number: int, book: Rulebook | None) -> list[Item]:
    """A step that the other rulebook cannot judge stands as marked, or the round would be clean."""
    steps = (step for step in work.steps if step.episode == number)
    return [step for step in steps if verdict(step, book, keep_if_moot=True) == (False, True)]


def _mark(work: Work, entry: Entry, corrections: Corrections, book: Rulebook | None) -> Mark:
    answered, scored = work.is_answered(entry), True
    if entry.place == "written":
        share = str(
            credit(keyed(entry, corrections), work.written[entry.number]) if answered else 0
        )
    elif entry.place == "questions":
        right, scored = verdict(work.questions[entry.number - 1], book)
        share = str(int(right))
    else:
        share = str(int(answered and not mistakes_in_round(work, entry.number, book)))
    return Mark(share, scored and entry.source not in corrections.voided, answered)


def graded(
    school: School, db: Connection, attempt: Attempt, corrections: Corrections
) -> Graded | None:
    """None where the corrections leave nothing to score."""
    work, book = work_of(db, attempt), corrected_book(school, corrections)
    marks = tuple(_mark(work, entry, corrections, book) for entry in work.paper)
    result = score(work.paper, marks, exams.published(db, attempt.edition_id).draft.pass_percent)
    return Graded(marks, result, corrections) if result else None


def grade(
    school: School,
    db: Connection,
    attempt: Attempt,
    cause: Cause,
    actor_id: int | None = None,
    reason: str = "",
) -> Attempt:
    """With the corrections that its edition has had, where they leave something to score."""
    corrections = exams.corrections_of(db, attempt.edition_id)
    result = graded(school, db, attempt, corrections) or graded(school, db, attempt, Corrections())
    assert result
    return attempts.add_grade(db, attempt, Grade(school.now(), cause, actor_id, reason, result))


def end(school: School, db: Connection, attempt: Attempt, cause: Cause) -> Attempt:
    people.release_from_attempt(db, attempt.person_id, attempt.id)
    ended_at = attempt.deadline if cause == "expired" else school.now()
    return grade(school, db, attempts.change(db, attempt, ended_at=ended_at, paused_at=None), cause)


def current(school: School, db: Connection, attempt: Attempt) -> Attempt:
    """Closed and graded, if its time has run out."""
    overdue = terms.is_overdue(attempt, school.now())
    return end(school, db, attempt, "expired") if overdue else attempt


def close_overdue(school: School) -> None:
    """A transaction for each, so that a whole class running out of time holds nobody up."""
    with school.db.reading() as db:
        overdue = attempts.running_past(db, school.now() - terms.GRACE)
    for each in overdue:
        with school.db.writing() as db:
            current(school, db, attempts.by_id(db, each.id) or each)

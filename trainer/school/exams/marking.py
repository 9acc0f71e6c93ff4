"""Mark an attempt from what is stored, and close it."""

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from trainer.exams.grading import Corrections, Mark, score
from trainer.exams.paper import Entry
from trainer.game.rulebook import Rulebook
from trainer.questions.written import Written, credit, rekeyed
from trainer.school import School
from trainer.school.exams import terms
from trainer.school.exams.work import Work, work_of
from trainer.shift.answer_cost import cost_of_a_wrong_answer
from trainer.shift.reasking import Verdict, key_under, verdict_under
from trainer.store import answers, attempts, exams, people
from trainer.store.answers import Item
from trainer.store.attempts import Attempt, Cause, Grade, Graded

_MISTAKE = Verdict(correct=False, assumed=False)


class Reckoning(Struct, frozen=True):
    graded: Graded
    new_marks: list[tuple[int, answers.Mark]]  # for answers now marked otherwise, by sitting


def keyed(entry: Entry, corrections: Corrections) -> Written:
    assert entry.written
    later_key = corrections.keys.get(entry.source)
    return (later_key and rekeyed(entry.written, later_key)) or entry.written


def corrected_book(school: School, corrections: Corrections) -> Rulebook | None:
    return school.version(corrections.book_version_id) if corrections.book_version_id else None


def _verdict(entry: Entry, item: Item, book: Rulebook | None) -> Verdict:
    """As issued, or else under this rulebook."""
    question, answer = item.question, item.answer
    if book is None:
        if answer is None:
            return Verdict(False, bool(question.rests_on))
        return Verdict(answer.correct, answer.assumed)
    if answer is None:
        key = key_under(question, book)
        return Verdict(False, key is None or bool(key.rests_on))
    # What the rulebook cannot judge is not scored. But a step stands, or its round would be clean.
    moot = Verdict(answer.correct, answer.assumed or entry.place != "rounds")
    return verdict_under(question, answer.given, book) or moot


def mistakes_in_round(work: Work, entry: Entry, book: Rulebook | None) -> list[Item]:
    return [step for step in work.items_for(entry) if _verdict(entry, step, book) == _MISTAKE]


def _mark(work: Work, entry: Entry, corrections: Corrections, verdicts: list[Verdict]) -> Mark:
    answered, scored = work.is_answered(entry), entry.source not in corrections.voided
    if entry.place == "written":
        share = credit(keyed(entry, corrections), work.written[entry.number]) if answered else 0
        return Mark(str(share), scored, answered)
    if entry.place == "questions":
        return Mark(str(int(verdicts[0].correct)), scored and not verdicts[0].assumed, answered)
    return Mark(str(int(answered and _MISTAKE not in verdicts)), scored, answered)


def _cost_cents(item: Item, verdict: Verdict, book: Rulebook | None) -> int:
    assert item.answer
    question, given, cost = item.question, item.answer.given, item.answer.cost
    if book and verdict.correct:
        return 0
    if book and verdict_under(question, given, book):
        cost = cost_of_a_wrong_answer(question, given, book)
    return int(cost * 100)


def graded(
    school: School, db: Connection, attempt: Attempt, corrections: Corrections
) -> Reckoning | None:
    """None where the corrections leave nothing to score."""
    work, book = work_of(db, attempt), corrected_book(school, corrections)
    sitting_ids = filter(None, (attempt.questions_id, attempt.rounds_id))
    counting = {(at, m.number): m for at in sitting_ids for m in answers.marks_of(db, at)}
    marks, new_marks = [], []
    for entry in work.paper:
        at, items = attempt.sitting_id(entry.place) or 0, work.items_for(entry)
        verdicts = [_verdict(entry, item, book) for item in items]
        marks.append(_mark(work, entry, corrections, verdicts))
        for item, verdict in zip(items, verdicts, strict=True):
            if was := counting.get((at, item.number)):
                unscored = verdict.assumed or entry.source in corrections.voided
                cost = _cost_cents(item, verdict, book)
                now = replace(was, correct=verdict.correct, assumed=unscored, cost_cents=cost)
                new_marks += [(at, now)] if now != was else []
    result = score(work.paper, marks, exams.published(db, attempt.edition_id).draft.pass_percent)
    return Reckoning(Graded(tuple(marks), result, corrections), new_marks) if result else None


def record(
    school: School,
    db: Connection,
    attempt: Attempt,
    reckoning: Reckoning,
    cause: Cause,
    actor_id: int | None,
    reason: str,
) -> Attempt:
    """The grade and its answers' marks together, so that the figures by skill agree with it."""
    for sitting_id, mark in reckoning.new_marks:
        answers.mark_again(db, sitting_id, mark)
    made = Grade(school.now(), cause, actor_id, reason, reckoning.graded)
    return attempts.add_grade(db, attempt, made)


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
    return record(school, db, attempt, result, cause, actor_id, reason)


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

"""Mark an edition's attempts again. The dry run and the real thing are the same reckoning."""

from collections.abc import Collection
from hashlib import sha256

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from trainer.exams.edition import Banked
from trainer.exams.grading import Corrections
from trainer.exams.paper import source_of_written
from trainer.questions.written import Written, rekeyed, same_key
from trainer.school import RefusedError, School
from trainer.school.exams import edition_of, marking, numbered
from trainer.school.exams.marking import Reckoning
from trainer.store import attempts, exams, history, people, written
from trainer.store.attempts import Attempt, Graded
from trainer.store.exams import Published
from trainer.store.people import Person
from trainer.words.language import later


class Choice(Struct, frozen=True):
    current_keys: bool  # of the written questions
    current_rules: bool
    voided: Collection[str]


class Change(Struct, frozen=True):
    attempt: Attempt
    trainee: Person
    before: Graded
    reckoning: Reckoning

    @property
    def after(self) -> Graded:
        return self.reckoning.graded


class NewKey(Struct, frozen=True):
    was: Written
    now: Written
    carries: bool  # not where the options were rewritten, so that old answers mean nothing


class DryRun(Struct, frozen=True):
    edition: Published
    corrections: Corrections
    changes: list[Change]
    unchanged: int
    new_keys: list[NewKey]

    @property
    def digest(self) -> str:
        outcome = [(each.attempt.id, each.reckoning) for each in self.changes]
        return sha256(msgspec.json.encode((self.corrections, outcome), order="sorted")).hexdigest()


def _rewritten(db: Connection, pool: Collection[Banked]) -> list[tuple[Banked, Written]]:
    """Those whose key is no longer the one that was published, each with its latest revision."""
    latest = written.by_ids(db, [each.id for each in pool])
    pairs = ((each, latest[each.id].question) for each in pool)
    return [(each, now) for each, now in pairs if not same_key(each.question, now)]


def dry_run(school: School, exam_id: int, number: int, choice: Choice) -> DryRun:
    """What is not chosen stays as an earlier regrade left it, but for the voided questions."""
    marking.close_overdue(school)
    with school.db.snapshot() as db:
        edition = numbered(db, exam_id, number)
        corrections, new_keys = _corrections(school, db, edition, choice)
        over = attempts.ended_on(db, edition)
        changes = list(filter(None, (_change(school, db, each, corrections) for each in over)))
    return DryRun(edition, corrections, changes, len(over) - len(changes), new_keys)


def _corrections(
    school: School, db: Connection, edition: Published, choice: Choice
) -> tuple[Corrections, list[NewKey]]:
    corrections = replace(exams.corrections_of(db, edition.id), voided=frozenset(choice.voided))
    if choice.current_rules:
        current = school.version_ids[edition.draft.house]
        changed = current != edition.book_version_id
        corrections = replace(corrections, book_version_id=current if changed else None)
    if not choice.current_keys:
        return corrections, []
    sections = edition_of(school, edition.id).sections
    pairs = _rewritten(db, {each.id: each for s in sections for each in s.pool}.values())
    keys = {source_of_written(was.id): now for was, now in pairs if rekeyed(was.question, now)}
    new_keys = [NewKey(was.question, now, source_of_written(was.id) in keys) for was, now in pairs]
    return replace(corrections, keys=keys), new_keys


def _change(
    school: School, db: Connection, attempt: Attempt, corrections: Corrections
) -> Change | None:
    before = attempts.grades_of(db, attempt.id)[-1].graded
    after = marking.graded(school, db, attempt, corrections)
    if after is None:
        raise RefusedError(later("That would leave a paper with no scored question."))
    trainee = people.by_id(db, attempt.person_id)
    assert trainee
    differs = after.new_marks or after.graded.marks != before.marks
    return Change(attempt, trainee, before, after) if differs else None


def regrade(
    school: School,
    author: Person,
    exam_id: int,
    number: int,
    choice: Choice,
    digest: str,
    reason: str,
) -> int:
    """Only as the dry run with this digest showed it. How many attempts it changed."""
    if not reason:
        raise RefusedError(later("Give the reason. It is kept in the record."))
    run = dry_run(school, exam_id, number, choice)  # slow, so outside the write lock
    stale = RefusedError(later("Something has changed meanwhile. Check this page again."))
    with school.db.writing() as db:
        if not run.changes and run.corrections == exams.corrections_of(db, run.edition.id):
            return 0
        over = len(attempts.ended_on(db, run.edition))
        if run.digest != digest or over != run.unchanged + len(run.changes):
            raise stale
        if any(each.trainee.id == author.id for each in run.changes):
            raise RefusedError(later("This would change your own mark. Ask another pit boss."))
        exams.set_corrections(db, run.edition.id, run.corrections)
        now, facts = school.now(), {"exam": exam_id, "number": number, "reason": reason}
        history.record(db, now, author.id, "exam-regraded", None, **facts)
        for each in run.changes:
            latest = attempts.grades_of(db, each.attempt.id)[-1].graded
            if latest != each.before or attempts.by_id(db, each.attempt.id) != each.attempt:
                raise stale
            marking.record(school, db, each.attempt, each.reckoning, "regrade", author.id, reason)
            scores = {"before": each.before.score.hundredths, "after": each.after.score.hundredths}
            history.record(db, now, author.id, "regrade", each.trainee.id, **facts, **scores)
    return len(run.changes)

"""Who may start an exam, until when, and when its answers may be shown."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection

from trainer.drills.changes.differences import answers_differ
from trainer.exams.draft import Draft
from trainer.school import School
from trainer.store import allowances, attempts
from trainer.store.allowances import Allowance
from trainer.store.attempts import Attempt
from trainer.store.exams import Exam

GRACE = timedelta(seconds=15)  # for an answer that is on its way at the deadline
Bar = Literal["withdrawn", "not-yet", "closed", "used-up", "on-hold", "not-assigned"]


class Terms(Struct, frozen=True):
    """An exam's terms for one trainee, with what a supervisor has granted."""

    minutes: int | None
    closes_at: datetime | None
    attempts_left: int | None
    bar: Bar | None  # why no attempt can be started now

    def minutes_from(self, now: datetime) -> int | None:
        """What a trainee who starts now has, if the exam is timed."""
        end = deadline(now, self.minutes, self.closes_at)
        if self.bar or not (self.minutes and end):
            return self.minutes
        return (end - now) // timedelta(minutes=1)


def is_on_hold(school: School, exam: Exam) -> bool:
    """Its keys follow rules that the house has since changed, so it would mark wrongly."""
    if exam.live is None:
        return False
    keyed_by = school.version(exam.live.book_version_id)
    return answers_differ(keyed_by, school.book(keyed_by.id))


def _closing(draft: Draft, granted: Allowance) -> datetime | None:
    if draft.closes_at is None:
        return None
    extended = draft.closes_at + timedelta(minutes=granted.minutes)
    return max(extended, granted.open_until or extended)


def terms_for(
    school: School, exam: Exam, made: Sequence[Attempt], granted: Allowance, assigned: bool
) -> Terms:
    """Of an exam that has been published. `made` are the trainee's attempts at it."""
    assert exam.latest
    draft, now = exam.latest.draft, school.now()
    closes_at = _closing(draft, granted)
    left = draft.attempts and max(0, draft.attempts + granted.attempts - len(made))
    bars: dict[Bar, object] = {
        "withdrawn": exam.withdrawn,
        "not-assigned": draft.assignees_only and not assigned,
        "used-up": left == 0,
        "closed": closes_at and now >= closes_at,
        "not-yet": draft.opens_at and now < draft.opens_at,
        "on-hold": is_on_hold(school, exam),
    }
    minutes = draft.minutes and draft.minutes + granted.minutes
    return Terms(minutes, closes_at, left, next((bar for bar in bars if bars[bar]), None))


def deadline(now: datetime, minutes: int | None, closes_at: datetime | None) -> datetime | None:
    limit = now + timedelta(minutes=minutes) if minutes else None
    return min(filter(None, (limit, closes_at)), default=None)


def is_overdue(attempt: Attempt, now: datetime) -> bool:
    if attempt.ended_at or attempt.paused_at or attempt.deadline is None:
        return False
    return now > attempt.deadline + GRACE


def answers_are_out(school: School, db: Connection, exam: Exam, person_id: int) -> bool:
    assert exam.latest
    draft = exam.latest.draft
    sitting = {each.person_id for each in attempts.of_exam(db, exam.id) if not each.ended_at}
    if exam.released and not sitting:
        return True
    if draft.reveal != "after-closing":
        return draft.reveal == "after-each" and person_id not in sitting
    granted = (Allowance(), *allowances.of_exam(db, exam.id).values())
    closings = (_closing(draft, each) for each in granted)
    closed = all(closing and closing <= school.now() for closing in closings)
    return (closed or exam.withdrawn) and not sitting

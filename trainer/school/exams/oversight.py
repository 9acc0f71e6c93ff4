"""A supervisor with a class at an exam: who is where, the clock, and answers that came late."""

from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import timedelta
from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection

from trainer.questions.grading import ForeignResponseError, UnreadableAmountError
from trainer.school import NotFoundError, RefusedError, School, sight
from trainer.school.exams import answering, marking, published, results
from trainer.school.practice import Reply
from trainer.store import allowances, attempts, exam_answers, exams, history, people
from trainer.store.allowances import Allowance
from trainer.store.attempts import Attempt
from trainer.store.exam_answers import Sent
from trainer.store.exams import Exam
from trainer.store.people import Person, Role
from trainer.words.language import later

Act = Literal["pause", "resume", "extend", "reopen", "another"]
ANOTHER_STAYS_OPEN = timedelta(days=7)


class Candidate(Struct, frozen=True):
    person: Person
    attempts: list[Attempt]
    granted: Allowance
    late: list[int]  # their attempts with answers that wait


class Order(Struct, frozen=True):
    act: Act
    person_ids: Collection[int]
    minutes: int
    reason: str
    once: str


def _candidates(db: Connection, trainees: list[Person], exam_id: int) -> list[Candidate]:
    made: dict[int, list[Attempt]] = {}
    for attempt in attempts.of_exam(db, exam_id):
        made.setdefault(attempt.person_id, []).append(attempt)
    granted, late = allowances.of_exam(db, exam_id), exam_answers.attempts_with_late(db)
    return [
        Candidate(person, theirs, granted[person.id], [a.id for a in theirs if a.id in late])
        for person in trainees
        if (theirs := made.get(person.id, [])) or person.active
    ]


def candidates(
    school: School, viewer: Person, exam_id: int, group_id: int | None
) -> tuple[Exam, list[Candidate]]:
    marking.close_overdue(school)
    with school.db.snapshot() as db:
        exam = published(db, exam_id)
        trainees = sight.own_trainees(db, viewer, group_id)
        if Role.PIT_BOSS in viewer.roles and not group_id:
            others = (each for each in people.everyone(db) if each.id != viewer.id)
            trainees = [each for each in others if Role.TRAINEE in each.roles]
        return exam, _candidates(db, trainees, exam_id)


def exams_with_late_answers(school: School, supervisor: Person) -> set[int]:
    with school.db.reading() as db:
        theirs = {each.id for each in sight.own_trainees(db, supervisor)}
        late = exam_answers.attempts_with_late(db).values()
    return {exam_id for exam_id, person_id in late if person_id in theirs}


def carry_out(school: School, supervisor: Person, exam_id: int, order: Order) -> int:
    """How many of the trainees it applied to."""
    if order.act not in ("pause", "resume") and not order.reason:
        raise RefusedError(later("Give the reason. It is kept in the record."))
    marking.close_overdue(school)
    with school.db.writing() as db:
        published(db, exam_id)
        if done := allowances.count_done(db, exam_id, order.once):
            return done
        for each in _candidates(db, sight.own_trainees(db, supervisor), exam_id):
            if each.person.id not in order.person_ids:
                continue
            latest = each.attempts[-1] if each.attempts else None
            granted = _ACTS[order.act](school, db, latest, timedelta(minutes=order.minutes))
            if granted is not None:
                done += 1
                allowances.add(db, exam_id, each.person.id, order.once, granted)
                facts = {"exam": exam_id, "minutes": order.minutes, "reason": order.reason}
                kind = f"exam-{order.act}"
                history.record(db, school.now(), supervisor.id, kind, each.person.id, **facts)
    return done


# Each is given the trainee's latest attempt, and gives None where it does not apply.
_Doing = Callable[[School, Connection, Attempt | None, timedelta], Allowance | None]


def _pause(school: School, db: Connection, last: Attempt | None, _: timedelta) -> Allowance | None:
    if last is None or last.ended_at or last.paused_at:
        return None
    attempts.change(db, last, paused_at=school.now())
    return Allowance()


def _resume(school: School, db: Connection, last: Attempt | None, _: timedelta) -> Allowance | None:
    if last is None or not last.paused_at:
        return None
    deadline = last.deadline and last.deadline + (school.now() - last.paused_at)
    attempts.change(db, last, paused_at=None, deadline=deadline)
    return Allowance()


def _extend(_: School, db: Connection, last: Attempt | None, span: timedelta) -> Allowance | None:
    if last is None or last.ended_at:
        return Allowance(minutes=span // timedelta(minutes=1))
    if last.deadline is None:
        return None
    attempts.change(db, last, deadline=last.deadline + span)
    return Allowance()


def _reopen(
    school: School, db: Connection, last: Attempt | None, span: timedelta
) -> Allowance | None:
    until = school.now() + span
    if last is None:
        return Allowance(open_until=until)
    if not last.ended_at:
        return None
    open_book = exams.published(db, last.edition_id).draft.open_book
    if not (open_book or people.hold_to_attempt(db, last.person_id, last.id)):
        return None
    attempts.change(db, last, ended_at=None, deadline=until, hundredths=None, passed=None)
    _accept(school, db, last, exam_answers.late(db, last.id))  # they are in time after all
    return Allowance()


def _another(
    school: School, db: Connection, last: Attempt | None, _: timedelta
) -> Allowance | None:
    return Allowance(attempts=1, open_until=school.now() + ANOTHER_STAYS_OPEN) if last else None


_ACTS: dict[Act, _Doing] = {
    "pause": _pause,
    "resume": _resume,
    "extend": _extend,
    "reopen": _reopen,
    "another": _another,
}


def decide_late(
    school: School,
    supervisor: Person,
    attempt_id: int,
    answer_ids: Collection[int],
    accept: bool,
    reason: str,
) -> None:
    """Only the answers that the supervisor was shown: more may have come since."""
    with school.db.writing() as db:
        attempt, trainee = results.attempt_for(db, supervisor, attempt_id)
        if not sight.supervises(db, supervisor, trainee):
            raise NotFoundError
        late = [each for each in exam_answers.late(db, attempt_id) if each.id in answer_ids]
        if not late:
            return
        kind = "late-accepted" if accept else "late-declined"
        facts = {"exam": attempt.exam_id, "attempt": attempt_id, "reason": reason}
        history.record(db, school.now(), supervisor.id, kind, trainee.id, **facts)
        if not accept:
            exam_answers.decide(db, [each.id for each in late], "declined")
            return
        _accept(school, db, attempt, late)
        marking.grade(school, db, attempt, "late-answers", supervisor.id, reason)


def _accept(school: School, db: Connection, attempt: Attempt, late: list[Sent]) -> None:
    exam_answers.decide(db, [each.id for each in late], "accepted")
    for sent in sorted(late, key=lambda each: each.number):
        if sent.place != "written":
            # The table would have turned these down on time as well.
            with suppress(ForeignResponseError, UnreadableAmountError):
                reply = Reply(sent.number, sent.given, sent.language)
                answering.take(school, db, attempt, sent.place, reply)

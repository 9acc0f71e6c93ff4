"""Take each answer of an attempt. One that comes after the end is kept for a supervisor."""

from collections.abc import Sequence

from msgspec import Struct
from sqlalchemy import Connection

from trainer.exams.paper import Place
from trainer.questions.grading import ForeignResponseError
from trainer.questions.written import Given, Written, read_given
from trainer.school import NotFoundError, School, practice, table
from trainer.school.exams import marking, sitting
from trainer.school.practice import Reply, Turn
from trainer.store import attempts, exam_answers, sittings
from trainer.store.attempts import Attempt
from trainer.store.exam_answers import Sent, State
from trainer.store.people import Person
from trainer.store.sittings import TABLE, Sitting
from trainer.words.amounts import read_amount

MOST_VERSIONS = 500  # of one written answer
_MOST_TAPS_AHEAD = 50
_LONGEST_VALUE = 100


class Saved(Struct, frozen=True):
    attempt: Attempt
    question: Written
    given: Given
    late: bool


def save_written(
    school: School,
    person: Person,
    attempt_id: int,
    number: int,
    posted: Sequence[str],
    stamp: int,
    language: str,
) -> Saved:
    with school.db.writing() as db:
        attempt = marking.current(school, db, sitting.own(db, person, attempt_id))
        paper = attempts.paper_of(db, attempt_id)
        question = next((e.written for e in paper if e.written and e.number == number), None)
        if question is None:
            raise NotFoundError
        given, now = read_given(question, posted, read_amount), school.now()
        stamps = exam_answers.stamps_of(db, attempt_id, "written", number)
        if stamp not in stamps:
            if len(stamps) >= MOST_VERSIONS:
                raise ForeignResponseError("stamp")
            # One that a later answer has replaced needs no supervisor, however late it is.
            standing = (
                exam_answers.written(db, attempt_id).get(number) if attempt.ended_at else None
            )
            late = attempt.ended_at and not (standing and standing.stamp > stamp)
            state: State = "late" if late else "saved"
            sent = Sent(attempt_id, "written", number, stamp, given, language, now, state)
            exam_answers.add(db, sent)
    return Saved(attempt, question, given, attempt.ended_at is not None)


def _sitting_at(db: Connection, attempt: Attempt, place: Place) -> Sitting:
    sitting_id = attempt.sitting_id(place)
    found = sittings.by_id(db, sitting_id) if sitting_id else None
    if found is None:
        raise NotFoundError
    return found


def _shown(school: School, db: Connection, attempt: Attempt, at: Sitting) -> Turn:
    """The next question and no verdict; no question either, while the clock is not running."""
    if sitting.state_of(attempt, school.now()) != "running":
        return Turn(at, school.version(at.rulebook_version_id), None)
    return (table.next_turn if at.activity == TABLE else practice.next_turn)(school, db, at)


def turn(school: School, person: Person, attempt_id: int, place: Place) -> tuple[Attempt, Turn]:
    attempt = sitting.as_it_stands(school, person, attempt_id)
    with school.db.snapshot() as db:
        return attempt, _shown(school, db, attempt, _sitting_at(db, attempt, place))


def take(school: School, db: Connection, attempt: Attempt, place: Place, reply: Reply) -> Turn:
    at = _sitting_at(db, attempt, place)
    return (table.take if at.activity == TABLE else practice.take)(school, db, at, reply)


def answer(
    school: School, person: Person, attempt_id: int, place: Place, reply: Reply
) -> tuple[Attempt, Turn]:
    with school.db.writing() as db:
        attempt = marking.current(school, db, sitting.own(db, person, attempt_id))
        if attempt.ended_at:
            at = _sitting_at(db, attempt, place)
            _keep_late(school, db, attempt, at, place, reply)
            return attempt, _shown(school, db, attempt, at)
        taken = take(school, db, attempt, place, reply)
        if place == "rounds" and sitting.state_of(attempt, school.now()) == "running":
            return attempt, taken
        return attempt, _shown(school, db, attempt, taken.sitting)


def _keep_late(
    school: School, db: Connection, attempt: Attempt, at: Sitting, place: Place, reply: Reply
) -> None:
    ahead = reply.number - at.answered
    is_new = not at.finished and 0 < ahead <= (_MOST_TAPS_AHEAD if place == "rounds" else 1)
    if is_new and not exam_answers.stamps_of(db, attempt.id, place, reply.number):
        response = {name: value[:_LONGEST_VALUE] for name, value in reply.response.items()}
        when = reply.language, school.now()
        exam_answers.add(db, Sent(attempt.id, place, reply.number, 0, response, *when, "late"))


def undo(school: School, person: Person, attempt_id: int, number: int) -> tuple[Attempt, Turn]:
    with school.db.writing() as db:
        attempt = marking.current(school, db, sitting.own(db, person, attempt_id))
        at = _sitting_at(db, attempt, "rounds")
        if sitting.state_of(attempt, school.now()) == "running":
            return attempt, table.take_back(school, db, at, number)
        return attempt, _shown(school, db, attempt, at)

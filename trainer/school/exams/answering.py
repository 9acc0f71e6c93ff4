"""Take each answer of an attempt. One that comes after the end is kept for a supervisor."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from trainer.exams.paper import Paper, Place
from trainer.questions.grading import ForeignResponseError, UnreadableAmountError
from trainer.questions.written import Given, Written, read_given
from trainer.school import NotFoundError, School, practice, table
from trainer.school.exams import existing, marking, sitting, terms
from trainer.school.practice import Reply, Turn
from trainer.store import attempts, exam_answers, sittings
from trainer.store.attempts import Attempt
from trainer.store.exam_answers import Sent
from trainer.store.people import Person
from trainer.store.sittings import TABLE, Sitting
from trainer.words.amounts import read_amount

MOST_VERSIONS = 500  # of one written answer
_MOST_TAPS_AHEAD = 50
_LONGEST_VALUE = 100


class Saved(Struct, frozen=True):
    """The version of a written answer that counts."""

    question: Written
    given: Given
    stamp: int


def _saved(db: Connection, attempt_id: int, paper: Paper) -> dict[int, Saved]:
    questions = {entry.number: entry.written for entry in paper if entry.written}
    counting = exam_answers.written(db, attempt_id).items()
    return {n: Saved(questions[n], tuple(sent.given), sent.stamp) for n, sent in counting}


def standing(school: School, person: Person, attempt_id: int) -> tuple[Attempt, dict[int, Saved]]:
    attempt = sitting.as_it_stands(school, person, attempt_id)
    with school.db.reading() as db:
        return attempt, _saved(db, attempt_id, attempts.paper_of(db, attempt_id))


def save_written(
    school: School,
    person: Person,
    attempt_id: int,
    number: int,
    posted: Sequence[str],
    stamp: int,
    language: str,
) -> Saved | None:
    """The answer that now counts, which another device may have given. None if this one is late."""
    with school.db.writing() as db:
        attempt = marking.current(school, db, sitting.own(db, person, attempt_id))
        paper = attempts.paper_of(db, attempt_id)
        question = next((e.written for e in paper if e.written and e.number == number), None)
        if question is None:
            raise NotFoundError
        try:
            given, unreadable = read_given(question, posted, read_amount), None
        except UnreadableAmountError as error:
            given, unreadable = (), error  # or half of it, saved while it was typed, would stand
        counting = _saved(db, attempt_id, paper).get(number)
        is_latest = counting is None or counting.stamp < stamp
        late = attempt.ended_at is not None and is_latest
        if is_latest:
            sent = Sent(attempt_id, "written", number, stamp, given, language, school.now())
            _keep(school, db, attempt, sent)
            counting = Saved(question, given, stamp)
    if unreadable and counting and counting.stamp == stamp:
        raise unreadable
    return None if late else counting


def _keep(school: School, db: Connection, attempt: Attempt, sent: Sent) -> None:
    stamps = exam_answers.stamps_of(db, attempt.id, sent.place, sent.number)
    if sent.stamp in stamps:
        return
    if len(stamps) >= MOST_VERSIONS:
        raise ForeignResponseError("stamp")
    if attempt.ended_at:
        exam = existing(db, attempt.exam_id)
        keys_out = not attempt.number or terms.answers_are_out(school, db, exam, attempt.person_id)
        sent = replace(sent, state="late", keys_out=keys_out)
    exam_answers.add(db, sent)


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
    if is_new:
        response = {name: value[:_LONGEST_VALUE] for name, value in reply.response.items()}
        sent = Sent(attempt.id, place, reply.number, 0, response, reply.language, school.now())
        _keep(school, db, attempt, sent)


def undo(school: School, person: Person, attempt_id: int, number: int) -> tuple[Attempt, Turn]:
    with school.db.writing() as db:
        attempt = marking.current(school, db, sitting.own(db, person, attempt_id))
        at = _sitting_at(db, attempt, "rounds")
        if sitting.state_of(attempt, school.now()) == "running":
            return attempt, table.take_back(school, db, at, number)
        return attempt, _shown(school, db, attempt, at)

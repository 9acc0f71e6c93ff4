"""Sittings whose questions are issued in advance: start one, see where it stands, and answer."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from trainer.drills import DRILLS, offered
from trainer.game.money import ZERO
from trainer.game.rulebook import Rulebook, Text
from trainer.questions.grading import ForeignResponseError, is_right, read_response
from trainer.questions.question import Question
from trainer.school import NotFoundError, School, schedule
from trainer.shift.answer_cost import cost_of_a_wrong_answer
from trainer.store import answers, people, reviews, scores, sittings
from trainer.store.answers import Answer, Item
from trainer.store.people import Person
from trainer.store.sittings import EXAMINED, TABLE, Mode, Sitting
from trainer.words.amounts import read_amount
from trainer.words.questions import worded

Episodes = Sequence[Sequence[Question[Text]]]
SPRINT_LASTS = timedelta(minutes=3)
_GRACE = timedelta(seconds=2)  # for the page to load, and the last answer to arrive
_LONGEST_ANSWER = timedelta(days=1)


class Turn(Struct, frozen=True):
    """What is on the table: a question to answer, the answer just marked, or both."""

    sitting: Sitting
    book: Rulebook
    asking: Item | None
    marked: Item | None = None
    repeated: bool = False  # it had been answered before, with something else
    seconds_left: float | None = None
    can_undo: bool = False
    interrupted: bool = False  # a tap that was made ahead of the table was not taken


def start(school: School, person: Person, house: str, skill: str, seed: int | None = None) -> int:
    book, drill = school.book(house), DRILLS.get(skill)
    if drill is None or drill not in offered(book):
        raise NotFoundError

    def draw() -> Episodes:
        with school.db.reading() as db:
            history = scores.case_records(db, person.id, house, skill)
        drawn = drill.sitting(book, secrets.randbits(64) if seed is None else seed, history)
        return [[worded(question) for question in episode] for episode in drawn]

    return issue(school, person, book, Mode.DRILL, skill, draw)


def issue(
    school: School,
    person: Person,
    book: Rulebook,
    mode: Mode,
    activity: str,
    draw: Callable[[], Episodes],
    options: str | None = None,
) -> int:
    """The person's unfinished sitting of this activity and these options, or else a new one."""
    version_id = school.version_ids[book.id]

    def to_resume(db: Connection) -> Sitting | None:
        left = sittings.unfinished(db, person.id, version_id).get(activity)
        return left if left and left.options == options else None

    with school.db.reading() as db:
        waiting = to_resume(db)
    resumes = waiting and not _is_out_of_time(waiting, school.now())
    packed = [] if resumes else [list(map(sittings.packed, episode)) for episode in draw()]
    with school.db.writing() as db:
        people.change(db, person.id, house=book.id)
        if waiting and resumes:
            return waiting.id
        # Looked for again, as a double tap may have begun one while the questions were drawn.
        begun = to_resume(db)
        if begun and not _closed_if_out_of_time(db, begun, school.now()).finished:
            return begun.id
        return sittings.begin(
            db, person.id, version_id, mode, activity, packed, school.now(), options
        )


def own(db: Connection, person: Person, sitting_id: int, at_the_table: bool) -> Sitting:
    sitting = sittings.by_id(db, sitting_id)
    if not sitting or sitting.person_id != person.id or (sitting.activity == TABLE) != at_the_table:
        raise NotFoundError
    if sitting.mode in (*EXAMINED, Mode.SPOT):
        raise NotFoundError
    return sitting


def time_taken(sitting: Sitting, now: datetime, claimed_ms: int | None) -> int:
    """The browser knows when the question appeared, but cannot claim more than has passed."""
    passed = min(now - sitting.touched_at, _LONGEST_ANSWER) // timedelta(milliseconds=1)
    return max(0, passed if claimed_ms is None else min(claimed_ms, passed))


def _seconds_left(sitting: Sitting, now: datetime) -> float | None:
    if sitting.mode != Mode.SPRINT:
        return None
    return (sitting.started_at + SPRINT_LASTS - now).total_seconds()


def _is_out_of_time(sitting: Sitting, now: datetime) -> bool:
    left = _seconds_left(sitting, now)
    return left is not None and left <= 0


def _closed_if_out_of_time(db: Connection, sitting: Sitting, now: datetime) -> Sitting:
    if _is_out_of_time(sitting, now) and not sitting.finished:
        return sittings.change(db, sitting, length=sitting.answered)
    return sitting


def turn(school: School, person: Person, sitting_id: int) -> Turn:
    with school.db.reading() as db:
        sitting = own(db, person, sitting_id, at_the_table=False)
        if not _is_out_of_time(sitting, school.now()):
            return next_turn(school, db, sitting)
    with school.db.writing() as db:
        sitting = _closed_if_out_of_time(db, own(db, person, sitting_id, False), school.now())
        return next_turn(school, db, sitting)


def next_turn(school: School, db: Connection, sitting: Sitting) -> Turn:
    number, left = sitting.answered + 1, _seconds_left(sitting, school.now())
    asking = None if sitting.finished else answers.items_of(db, sitting.id, number, number)[0]
    return Turn(sitting, school.version(sitting.rulebook_version_id), asking, seconds_left=left)


class Reply(Struct, frozen=True):
    """What a trainee sends in answer to one item."""

    number: int
    response: Mapping[str, str]
    language: str
    claimed_ms: int | None = None


def answer(school: School, person: Person, sitting_id: int, reply: Reply) -> Turn:
    with school.db.writing() as db:
        sitting = own(db, person, sitting_id, at_the_table=False)
        return take(school, db, _closed_if_out_of_time(db, sitting, school.now() - _GRACE), reply)


def take(school: School, db: Connection, sitting: Sitting, reply: Reply) -> Turn:
    """Mark the answer and store it, once: a resend gets the stored result."""
    now, number, book = school.now(), reply.number, school.version(sitting.rulebook_version_id)
    if sitting.mode == Mode.SPRINT and number > sitting.length:
        return Turn(sitting, book, None)
    if not 0 < number <= min(sitting.answered + 1, sitting.length):
        raise ForeignResponseError("number")
    item, *following = answers.items_of(db, sitting.id, number, number + 1)
    given = read_response(item.question.controls, reply.response, read_amount)
    if item.answer is None:
        correct, assumed = is_right(item.question, given), bool(item.question.rests_on)
        took = time_taken(sitting, now, reply.claimed_ms)
        cost = ZERO if correct else cost_of_a_wrong_answer(item.question, given, book)
        marked = Answer(given, reply.language, correct, assumed, took, now, cost)
        item = replace(item, answer=marked)
        sitting = store_answer(db, sitting, book, item)
    assert item.answer
    repeated = item.answer.given != given
    flows_on = item.answer.correct and not (item.question.pause or repeated or sitting.finished)
    asking = following[0] if flows_on and sitting.answered == number else None
    return Turn(sitting, book, asking, item, repeated, _seconds_left(sitting, now))


def store_answer(db: Connection, sitting: Sitting, book: Rulebook, item: Item) -> Sitting:
    assert item.answer
    answer_id = answers.add_answer(db, sitting, item.number, item.answer)
    answers.add_mark(db, sitting, book.id, answer_id, item)
    right, now = sitting.answered_right + item.answer.correct, item.answer.answered_at
    sitting = sittings.change(
        db, sitting, answered=item.number, answered_right=right, touched_at=now
    )
    if sitting.finished and sitting.mode == Mode.TODAY:
        earlier = reviews.by_skill(db, sitting.person_id, book.id)
        for skill, score in scores.of_marks(answers.marks_of(db, sitting.id)).by_skill.items():
            reviews.add(db, sitting, book.id, schedule.reviewed(skill, earlier[skill], score, now))
    return sitting

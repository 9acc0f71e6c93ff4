"""A trainee's sittings: start one, see where it stands, answer, and look back."""

import secrets
from collections.abc import Mapping
from datetime import timedelta

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from trainer.drills import DRILLS, offered
from trainer.game.rulebook import Rulebook
from trainer.questions.grading import ForeignResponseError, is_right, read_response
from trainer.school import NotFoundError, School
from trainer.store import people, scores, sittings
from trainer.store.people import Person, Role
from trainer.store.sittings import Answer, Item, Sitting
from trainer.words.amounts import read_amount
from trainer.words.questions import worded

PRACTICE = "practice"
_LONGEST_ANSWER = timedelta(days=1)


class Turn(Struct, frozen=True):
    """What is on the table: a question to answer, the answer just marked, or both."""

    sitting: Sitting
    book: Rulebook
    asking: Item | None
    marked: Item | None = None
    repeated: bool = False  # it had been answered before, with something else


class Record(Struct, frozen=True):
    sitting: Sitting
    book: Rulebook
    trainee: Person
    items: list[Item]  # only those that have been answered
    score: scores.Score


def start(school: School, person: Person, house: str, skill: str, seed: int | None = None) -> int:
    """The person's unfinished sitting of this drill, or a new one."""
    book, drill = school.book(house), DRILLS.get(skill)
    if drill is None or drill not in offered(book):
        raise NotFoundError
    version_id = school.version_ids[house]
    with school.db.reading() as db:
        history = scores.case_records(db, person.id, house, skill)
    drawn = drill.sitting(book, secrets.randbits(64) if seed is None else seed, history)
    episodes = [[worded(question) for question in episode] for episode in drawn]
    with school.db.writing() as db:
        people.change(db, person.id, house=house)
        if waiting := sittings.unfinished(db, person.id, version_id).get(skill):
            return waiting.id
        return sittings.begin(db, person.id, version_id, PRACTICE, skill, episodes, school.now())


def _own(db: Connection, person: Person, sitting_id: int) -> Sitting:
    sitting = sittings.by_id(db, sitting_id)
    if sitting is None or sitting.person_id != person.id:
        raise NotFoundError
    return sitting


def turn(school: School, person: Person, sitting_id: int) -> Turn:
    with school.db.reading() as db:
        sitting = _own(db, person, sitting_id)
        waiting = sittings.items_of(db, sitting_id, sitting.answered + 1, sitting.answered + 1)
    return Turn(sitting, school.version(sitting.rulebook_version_id), next(iter(waiting), None))


def answer(
    school: School,
    person: Person,
    sitting_id: int,
    number: int,
    response: Mapping[str, str],
    language: str,
    claimed_ms: int | None,
) -> Turn:
    """Mark the answer and store it, once: a resend gets the stored result."""
    with school.db.writing() as db:
        sitting = _own(db, person, sitting_id)
        if not 0 < number <= min(sitting.answered + 1, sitting.length):
            raise ForeignResponseError("number")
        book = school.version(sitting.rulebook_version_id)
        item, *following = sittings.items_of(db, sitting_id, number, number + 1)
        given = read_response(item.question, response, read_amount)
        marked = item.answer
        if marked is None:
            now = school.now()
            # The browser knows when the question appeared, but cannot claim more than has passed.
            passed = min(now - sitting.touched_at, _LONGEST_ANSWER) // timedelta(milliseconds=1)
            duration = max(0, passed if claimed_ms is None else min(claimed_ms, passed))
            correct, assumed = is_right(item.question, given), bool(item.question.rests_on)
            marked = Answer(given, language, correct, assumed, duration, now)
            sitting = sittings.record(db, sitting, book.id, item, marked)
    repeated = marked.given != given
    flows_on = marked.correct and not (item.question.pause or repeated)
    asking = following[0] if flows_on and sitting.answered == number else None
    return Turn(sitting, book, asking, replace(item, answer=marked), repeated)


def record(school: School, viewer: Person, sitting_id: int) -> Record:
    """A sitting's answers so far, for its trainee or for a supervisor."""
    with school.db.reading() as db:
        sitting = sittings.by_id(db, sitting_id)
        trainee = people.by_id(db, sitting.person_id) if sitting else None
        if sitting is None or trainee is None or not may_review(viewer, trainee):
            raise NotFoundError
        items = sittings.items_of(db, sitting_id, 1, sitting.answered)
    score = scores.Score()
    for marked in (item.answer for item in items if item.answer):
        paced = min(marked.duration_ms, scores.SLOWEST_MS)
        score.part(marked.assumed).add(1, marked.correct, paced)
    return Record(sitting, school.version(sitting.rulebook_version_id), trainee, items, score)


def may_review(viewer: Person, trainee: Person) -> bool:
    supervised = Role.SUPERVISOR in viewer.roles and Role.TRAINEE in trainee.roles
    return viewer.id == trainee.id or supervised

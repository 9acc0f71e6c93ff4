"""Spot the error: issue a sitting of rounds, show the next, and mark each stop."""

import secrets
from random import Random

from msgspec import Struct
from sqlalchemy import Connection

from trainer.game.rulebook import Rulebook, Text
from trainer.questions.grading import ForeignResponseError, read_response
from trainer.school import NotFoundError, School
from trainer.school.practice import Reply, store_answer, time_taken
from trainer.shift.spot import SKILL, staging, verdict
from trainer.shift.spot.film import Frame
from trainer.store import answers, films, people, sittings
from trainer.store.answers import Answer, Item
from trainer.store.people import Person
from trainer.store.sittings import Mode, Sitting
from trainer.words import spot as words
from trainer.words.amounts import read_amount

ROUNDS = 9


class Showing(Struct, frozen=True):
    """A round to watch or, once it is answered, its verdict."""

    sitting: Sitting
    book: Rulebook
    frames: tuple[Frame[Text], ...] = ()
    marked: Item | None = None
    repeated: bool = False  # it had been answered before, with something else


def _unfinished(school: School, db: Connection, person: Person, book: Rulebook) -> Sitting | None:
    return sittings.unfinished(db, person.id, school.version_ids[book.id]).get(SKILL)


def start(school: School, person: Person, house: str, seed: int | None = None) -> int:
    """The person's unfinished sitting, or else a new one."""
    book, rng = school.book(house), Random(secrets.randbits(64) if seed is None else seed)
    with school.db.reading() as db:
        waiting = _unfinished(school, db, person, book)
    drawn = (staging.film(book, rng) for _ in range(0 if waiting else ROUNDS))
    issued = [films.packed(words.worded(film)) for film in drawn]
    with school.db.writing() as db:
        people.change(db, person.id, house=book.id)
        # Looked for again, as a double tap may have begun one while the rounds were dealt.
        if begun := waiting or _unfinished(school, db, person, book):
            return begun.id
        version_id = school.version_ids[book.id]
        sitting_id = sittings.begin(db, person.id, version_id, Mode.SPOT, SKILL, [], school.now())
        sittings.change(db, _own(db, person, sitting_id), length=ROUNDS, episodes=ROUNDS)
        films.add(db, sitting_id, issued)
        return sitting_id


def _own(db: Connection, person: Person, sitting_id: int) -> Sitting:
    sitting = sittings.by_id(db, sitting_id)
    if not sitting or sitting.person_id != person.id or sitting.mode != Mode.SPOT:
        raise NotFoundError
    return sitting


def showing(school: School, person: Person, sitting_id: int) -> Showing:
    with school.db.reading() as db:
        sitting = _own(db, person, sitting_id)
        frames = () if sitting.finished else films.load(db, sitting.id, sitting.answered + 1).frames
    return Showing(sitting, school.version(sitting.rulebook_version_id), frames)


def answer(school: School, person: Person, sitting_id: int, reply: Reply) -> Showing:
    """A resend gets the stored result. The item is issued with its answer, which it depends on."""
    with school.db.writing() as db:
        sitting, number, now = _own(db, person, sitting_id), reply.number, school.now()
        if not 0 < number <= min(sitting.answered + 1, sitting.length):
            raise ForeignResponseError("number")
        book, film = school.version(sitting.rulebook_version_id), films.load(db, sitting.id, number)
        given = read_response(verdict.controls(film), reply.response, read_amount)
        if number <= sitting.answered:
            [item] = answers.items_of(db, sitting.id, number, number)
            assert item.answer
            return Showing(sitting, book, marked=item, repeated=item.answer.given != given)
        found, took = verdict.judge(film, book, given), time_taken(sitting, now, reply.claimed_ms)
        marked = Answer(given, reply.language, found.correct, bool(found.rests_on), took, now)
        item = Item(number, number, words.question_of(film, found, book.settings), marked)
        sittings.issue(db, sitting.id, number, [(number, sittings.packed(item.question))])
        return Showing(store_answer(db, sitting, book, item), book, marked=item)

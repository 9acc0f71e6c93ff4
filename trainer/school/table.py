"""The practice table: open a shoe, take each step, undo a slip, and close."""

import secrets
from collections.abc import Mapping

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection

from trainer.game.rulebook import Rulebook
from trainer.game.table import Ritual, Shoe, Table
from trainer.questions.grading import ForeignResponseError, read_response
from trainer.questions.question import Action
from trainer.school import RefusedError, School
from trainer.school.practice import Reply, Turn, own, time_taken
from trainer.shift import as_question, flow, marking
from trainer.shift.controls import controls
from trainer.shift.state import Options, Shift, restored, saved
from trainer.store import answers, shifts, sittings, table_logs
from trainer.store.answers import Answer, Item
from trainer.store.people import Person
from trainer.store.sittings import EXAMINED, TABLE, Mode, Sitting
from trainer.words.amounts import read_amount
from trainer.words.language import later
from trainer.words.questions import worded


def unfinished(school: School, person: Person) -> Sitting | None:
    with school.db.reading() as db:
        return next(reversed(sittings.open_tables(db, person.id, school.book_of(person).id)), None)


def verbs_of_a_round(book: Rulebook) -> set[str]:
    ready = Table(shoe=Shoe(ritual=Ritual.READY))
    return {control.verb for control in controls(ready, book.settings)}


def start(school: School, person: Person, options: Options, seed: int | None = None) -> int:
    """A new shoe. One that was left unfinished is closed, with its marks."""
    book = school.book_of(person)
    shift = flow.begin(book, options, secrets.randbits(40) if seed is None else seed)
    if shift.over:
        raise RefusedError(later("Leave yourself something to do: too much runs by itself."))
    version_id = school.version_ids[book.id]
    with school.db.writing() as db:
        for left in sittings.open_tables(db, person.id, book.id):
            _close(db, left)
        return seat(school, db, person, version_id, Mode(options.mode), shift)


def seat(
    school: School, db: Connection, person: Person, version_id: int, mode: Mode, shift: Shift
) -> int:
    chosen = msgspec.json.encode(shift.options).decode()
    sitting_id = sittings.begin(db, person.id, version_id, mode, TABLE, [], school.now(), chosen)
    shifts.add(db, sitting_id, saved(shift))
    table_logs.add(db, sitting_id, table_logs.OPENING, school.now(), shift.log)
    return sitting_id


def _turn(sitting: Sitting, book: Rulebook, shift: Shift | None, can_undo: bool) -> Turn:
    asking = None
    if shift and not sitting.finished:
        asking = Item(sitting.answered + 1, shift.round, worded(as_question.posed(shift, book)))
    return Turn(sitting, book, asking, can_undo=can_undo)


def turn(school: School, person: Person, sitting_id: int) -> Turn:
    with school.db.snapshot() as db:  # the step's number and the table must be of the same moment
        return next_turn(school, db, own(db, person, sitting_id, at_the_table=True))


def next_turn(school: School, db: Connection, sitting: Sitting) -> Turn:
    kept, book = shifts.load(db, sitting.id), school.version(sitting.rulebook_version_id)
    return _turn(
        sitting, book, restored(kept.state) if kept else None, bool(kept and kept.previous)
    )


def answer(school: School, person: Person, sitting_id: int, reply: Reply) -> Turn:
    with school.db.writing() as db:
        return take(school, db, own(db, person, sitting_id, at_the_table=True), reply)


def take(school: School, db: Connection, sitting: Sitting, reply: Reply) -> Turn:
    """A resend changes nothing. `queued` in the response marks a tap made ahead of the table."""
    number, response, queued = reply.number, reply.response, "queued" in reply.response
    kept, book = shifts.load(db, sitting.id), school.version(sitting.rulebook_version_id)
    shift, can_undo = restored(kept.state) if kept else None, bool(kept and kept.previous)
    if number > sitting.answered + 1:
        raise ForeignResponseError("number")
    if number <= sitting.answered or sitting.finished or not (kept and shift):
        stored = next(iter(answers.items_of(db, sitting.id, number, number)), None)
        if stored and stored.answer and not (_is_silent(sitting) or _is_a_resend(stored, response)):
            return replace(_after(sitting, book, None, stored, can_undo), repeated=True)
        return _after(sitting, book, shift, stored, can_undo)
    marked = _marked(shift, book, response, queued)
    if marked is None:
        return replace(_turn(sitting, book, shift, can_undo), interrupted=queued)
    given, result = marked
    now, question = school.now(), worded(result.question)
    took, assumed = time_taken(sitting, now, reply.claimed_ms), bool(question.rests_on)
    answer = Answer(given, reply.language, result.correct, assumed, took, now, result.cost)
    item = Item(number, shift.round, question, answer)
    counts = result.counts and not (queued and shift.slipped)
    sitting = _store(db, sitting, book, item, counts)
    table_logs.add(db, sitting.id, number, now, result.shift.log)
    can_undo = _is_silent(sitting)
    shifts.save(db, sitting.id, saved(result.shift), kept.state if can_undo else None)
    if result.shift.over and sitting.mode in EXAMINED:  # its last step can still be taken back
        sitting = sittings.change(db, sitting, length=sitting.answered)
    elif result.shift.over:
        sitting = _close(db, sitting)
    # Still inside the transaction: a table that could not be shown must not be stored.
    return _after(sitting, book, result.shift, item, can_undo)


def _is_silent(sitting: Sitting) -> bool:
    """No verdict is given until the end."""
    return sitting.mode in (Mode.AUDITION, *EXAMINED)


def _is_a_resend(stored: Item, response: Mapping[str, str]) -> bool:
    try:
        given = read_response(stored.question.controls, response, read_amount)
    except ForeignResponseError:
        return False
    return stored.answer is not None and given == stored.answer.given


def _marked(
    shift: Shift, book: Rulebook, response: Mapping[str, str], queued: bool
) -> tuple[Action, marking.Marked] | None:
    if queued and (shift.corrected or shift.waiting or shift.news):
        return None
    try:
        given = read_response(controls(shift.table, book.settings), response, read_amount)
    except ForeignResponseError:
        if queued:  # its target has left the table
            return None
        raise
    result = marking.mark(shift, book, given)
    return (given, result) if result else None


def _store(db: Connection, sitting: Sitting, book: Rulebook, item: Item, counts: bool) -> Sitting:
    assert item.answer
    sittings.issue(db, sitting.id, item.number, [(item.episode, sittings.packed(item.question))])
    answer_id = answers.add_answer(db, sitting, item.number, item.answer)
    if counts:
        answers.add_mark(db, sitting, book.id, answer_id, item)
    shown_right = item.answer.correct and not _is_silent(sitting)
    return sittings.change(
        db,
        sitting,
        answered=item.number,
        answered_right=sitting.answered_right + shown_right,
        length=item.number + 1,
        episodes=item.episode,
        touched_at=item.answer.answered_at,
    )


def _after(
    sitting: Sitting, book: Rulebook, shift: Shift | None, item: Item | None, can_undo: bool
) -> Turn:
    if _is_silent(sitting) or not (item and item.answer):
        return _turn(sitting, book, shift, can_undo)
    flows_on = item.answer.correct and item.number == sitting.answered
    return replace(_turn(sitting, book, shift if flows_on else None, can_undo=False), marked=item)


def undo(school: School, person: Person, sitting_id: int, number: int) -> Turn:
    with school.db.writing() as db:
        return take_back(school, db, own(db, person, sitting_id, at_the_table=True), number)


def take_back(school: School, db: Connection, sitting: Sitting, number: int) -> Turn:
    """An audition's last step stays on record, but gets no mark."""
    kept = shifts.load(db, sitting.id)
    if kept and kept.previous and number == sitting.answered:
        answers.take_back_mark(db, sitting, number)
        table_logs.take_back(db, sitting.id, number)
        shifts.save(db, sitting.id, kept.previous, None)
        sitting = sittings.change(db, sitting, length=number + 1)
    return next_turn(school, db, sitting)


def close(school: School, person: Person, sitting_id: int) -> None:
    with school.db.writing() as db:
        _close(db, own(db, person, sitting_id, at_the_table=True))


def _close(db: Connection, sitting: Sitting) -> Sitting:
    answers.release_held_marks(db, sitting)
    shifts.remove(db, sitting.id)
    right = sum(mark.correct for mark in answers.marks_of(db, sitting.id))
    return sittings.change(db, sitting, length=sitting.answered, answered_right=right)

"""Take an observer's taps: each once, in order, and only from a page that has seen all the rest."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import astuple
from sqlalchemy import Connection

from trainer.audit.rows import Row
from trainer.files.log_cells import LONGEST_NOTE, BadCellError, step_in
from trainer.school import School
from trainer.school.observing.offers import LONGEST_RUN
from trainer.school.observing.recordings import Standing, own, standing
from trainer.school.observing.tape import Recorder
from trainer.store import observations
from trainer.store.observations import Observation
from trainer.store.people import Person
from trainer.words.language import later
from trainer.words.printable import printable

MOST_TAPS, MOST_AT_ONCE = 20_000, 20
_KINDS = {"full": ("rows", "opening", "same-bets", "next-round"), "quick": ("round", "fault")}
_Cell = Annotated[str, Meta(max_length=100)]
_Token = Annotated[str, Meta(pattern=r"^[0-9a-z]{1,40}\Z")]


class Cells(Struct, frozen=True, omit_defaults=True):
    """A row as it would be typed into a log."""

    action: _Cell
    seat: _Cell = ""
    hand: _Cell = ""
    who: _Cell = ""
    wager: _Cell = ""
    card: _Cell = ""
    amount: _Cell = ""


class Tap(Struct, frozen=True):
    number: int
    token: _Token
    # The rows of an `opening` belong to the next round, if this one's cards are out.
    kind: Literal["rows", "opening", "same-bets", "next-round", "round", "fault", "undo"]
    rows: Annotated[list[Cells], Meta(max_length=LONGEST_RUN)] = []
    clause: _Cell | None = None
    note: Annotated[str, Meta(max_length=LONGEST_NOTE)] = ""
    undoes: str = ""  # a token
    age_ms: float = 0  # how long it waited on the device


class Stop(Struct, frozen=True):
    """Why the first tap that was not taken was not. Those after it go on waiting."""

    kind: Literal["overtaken", "unreadable", "closed"]
    message: str
    values: dict[str, object] = {}
    row: int = 0


class Receipt(Struct, frozen=True):
    taken: int  # how many of the taps, from the first
    stop: Stop | None
    standing: Standing


def take(school: School, supervisor: Person, observation_id: int, taps: Sequence[Tap]) -> Receipt:
    taken, stop = 0, None
    with school.db.writing() as db:
        observation = own(db, supervisor, observation_id)
        for tap in taps:
            if not observations.has_tap(db, observation_id, tap.token):
                if stop := _obstacle(observation, tap) or _store(school, db, observation, tap):
                    break
                changes = {"taps": tap.number, "touched_at": school.now()}
                observations.change(db, observation_id, **changes)
                observation = msgspec.structs.replace(observation, **changes)
            taken += 1
        # Still inside the transaction: a table that could not be shown must not be stored.
        return Receipt(taken, stop, standing(school, db, observation))


def _obstacle(observation: Observation, tap: Tap) -> Stop | None:
    if observation.ended:
        return Stop("closed", later("This recording has ended, so these taps are not in it."))
    if tap.number != observation.taps + 1:
        message = later("Another device has added to this recording. Your taps are not in it yet.")
        return Stop("overtaken", message)
    if tap.number > MOST_TAPS:
        message = later("A recording takes up to %(n)s taps. End it, and start another.")
        return Stop("closed", message, {"n": MOST_TAPS})
    if tap.kind not in ("undo", *_KINDS[observation.mode]):
        return Stop("unreadable", later("This recording takes no such tap."))
    return None


def _store(school: School, db: Connection, observation: Observation, tap: Tap) -> Stop | None:
    book = school.version(observation.rulebook_version_id)
    [last] = observations.standing(db, observation.id, 1)
    number, rows, tape = last.round + (tap.kind == "round"), list[Row](), None
    if tap.kind == "undo":
        if last.number and last.token == tap.undoes:  # never one that this page has not seen
            observations.take_back(db, observation.id, last.number)
    elif tap.kind == "fault" and tap.clause not in book.clauses:
        return Stop("unreadable", later("The house has no such clause."))
    elif observation.mode == "full":
        for index, cells in enumerate(tap.rows):
            try:
                rows.append(step_in(*(_tidied(cell) for cell in astuple(cells))))
            except BadCellError as error:
                return Stop("unreadable", error.message, error.values, index)
        recorder = Recorder(book, observations.latest_tape(db, observation.id))
        rows = _record(recorder, tap.kind, rows, _time(school, observation, tap))
        number, tape = recorder.tape.round, recorder.packed()
    observations.add_tap(
        db,
        observation.id,
        number=tap.number,
        token=tap.token,
        kind=tap.kind,
        stands=tap.kind != "undo",
        round=number,
        log_rows=msgspec.json.encode(rows),
        clause=tap.clause if tap.kind == "fault" else None,
        note=_tidied(tap.note),
        tape=tape,
    )
    return None


def _tidied(text: str) -> str:
    return " ".join(printable(text).split())


def _record(recorder: Recorder, kind: str, rows: list[Row], time: str) -> list[Row]:
    if kind == "next-round":
        recorder.next_round()
    elif kind != "rows":
        recorder.open_the_betting()
    return recorder.record(recorder.bets_to_repeat() if kind == "same-bets" else rows, time)


def _time(school: School, observation: Observation, tap: Tap) -> str:
    """When it was tapped, by the server's clock: a phone's may be set wrongly."""
    if not observation.timed:
        return ""
    now = school.now()
    waited = min(max(tap.age_ms / 1000, 0), (now - observation.started_at).total_seconds())
    return f"{(now - timedelta(seconds=waited)).astimezone(school.zone):%Y-%m-%d %H:%M:%S}"

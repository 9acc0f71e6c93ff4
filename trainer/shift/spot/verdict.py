"""Judge where the viewer stopped the round, and what they called the mistake."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from trainer.audit.findings import Code
from trainer.game import events as ev
from trainer.game.assumptions import rests_on
from trainer.game.clauses import Clause
from trainer.game.procedure import allowed_by, due
from trainer.game.rulebook import Rulebook
from trainer.game.settings import Settings
from trainer.game.table import Table
from trainer.questions.question import Action, Control, Field, numbers
from trainer.shift.spot import naming
from trainer.shift.spot.film import GRACE, Film, tables

STOP, PASS = "stop-the-round", "no-mistake"
_NAME = Field("mistake", "choice", tuple(naming.KINDS))
CONTROLS = (Control(STOP, (_NAME,)), Control(PASS))
Outcome = Literal["caught", "passed", "misnamed", "missed", "late", "false-alarm"]


class Verdict(Struct, frozen=True):
    outcome: Outcome
    moment: int  # the frame to show
    clause: Clause | None  # a faultless round is about no one clause
    rests_on: tuple[str, ...] = ()

    @property
    def correct(self) -> bool:
        return self.outcome in ("caught", "passed")


def controls(film: Film[Any]) -> tuple[Control, ...]:
    """With the step at which it was stopped, which the page sends by itself."""
    step = Field("step", "choice", numbers(0, len(film.frames) - 1))
    return Control(STOP, (_NAME, step)), Control(PASS)


def judge(film: Film[Any], book: Rulebook, given: Action) -> Verdict:
    mistake, values = film.mistake, dict(given.values)
    step = int(values["step"]) if given.verb == STOP else None
    if step is not None and (mistake is None or step < mistake.first):
        return _false_alarm(film, book, step, values["mistake"])
    if mistake is None:
        return Verdict("passed", len(film.frames) - 1, None)
    finding, doubts = mistake.finding, tuple[str, ...]()
    outcome: Outcome
    if step is None:
        outcome = "missed"
    elif step > mistake.certain + GRACE:
        outcome = "late"
    elif values["mistake"] in mistake.names:
        outcome = "caught"
    else:  # the stop may have been meant for a step just before the mistake
        outcome = "misnamed"
        doubts = _doubts(film, book, range(step - GRACE, mistake.first), values["mistake"])
    moment = mistake.certain if finding.code is Code.NEVER_SETTLED else mistake.first
    return Verdict(outcome, moment, finding.clause, finding.rests_on or doubts)


def _steps(film: Film[Any], among: range) -> Iterator[tuple[int, Table, ev.Event]]:
    """Each of these frames, with the table just before its event."""
    frames = {frame.index: n for n, frame in enumerate(film.frames) if n in among}
    for index, table in enumerate(tables(film.start, film.events)):
        if index in frames:
            yield frames[index], table, film.events[index]


def _doubts(film: Film[Any], book: Rulebook, among: range, name: str) -> tuple[str, ...]:
    """The assumptions of which another reading would make one of these steps that very mistake."""

    def of(table: Table, event: ev.Event) -> tuple[str, ...]:
        if name == "order-error" and isinstance(event, ev.Settle):
            # The step may be right in any order too, but only the assumption says that it is next.
            return rests_on(book, lambda rules: _wagers_due(table, rules))
        return rests_on(book, lambda rules: name in naming.faults(table, rules, event))

    found = {each for _, table, event in _steps(film, among) for each in of(table, event)}
    return tuple(sorted(found))


def _wagers_due(table: Table, rules: Settings) -> list[tuple[object, ...]]:
    chores = (step.chore for step in due(table, rules))
    return [(c.seat, c.hand, c.who, c.wager) for c in chores if isinstance(c, ev.Settle)]


def _false_alarm(film: Film[Any], book: Rulebook, step: int, name: str) -> Verdict:
    """It is taken to be about the latest step that could go by that name."""
    recent = range(step - GRACE, step + 1)
    candidates = [
        (name in naming.about(table, event), frame, _clause(book, table, event))
        for frame, table, event in _steps(film, recent)
    ]
    _, moment, clause = max(candidates, default=(False, step, Clause.PLACING))
    clause = clause if clause in book.clauses else Clause.DEAL_ORDER
    return Verdict("false-alarm", moment, clause, _doubts(film, book, recent, name))


def _clause(book: Rulebook, table: Table, event: ev.Event) -> Clause:
    if isinstance(event, ev.Request):
        return allowed_by(event)
    steps = due(table, book.settings)
    return next((step for step in steps if step.chore == event), steps[0]).clause

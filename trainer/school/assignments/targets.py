"""How far a run of answers, steps or attempts has got toward a target."""

from collections import deque
from collections.abc import Iterable, Sequence
from datetime import datetime

from msgspec import Struct

from trainer.store.attempts import Attempt

_MINUTE_MS = 60_000


class Progress(Struct, frozen=True):
    started: bool = False
    share: float = 0  # of the way there
    amount: int = 0  # answers in the latest run, whole minutes, or failed attempts
    right: int = 0
    met_at: datetime | None = None

    @property
    def percent(self) -> int:
        """Rounded down, so that 100 means met."""
        return int(round(self.share * 100, 9))


def right_needed(answers: int, percent: int) -> int:
    return -(-answers * percent // 100)


def of_a_drill(
    answers: Sequence[tuple[datetime, bool, bool]], amount: int, percent: int, counts_assumed: bool
) -> Progress:
    """Any `amount` answers in a row will do, so early mistakes drop out and late ones undo nothing.

    Each answer is its time, whether it was right, and whether it rests on an assumption.
    """
    run: deque[bool] = deque()
    right, needed = 0, right_needed(amount, percent)
    for moment, correct, assumed in answers:
        if assumed and not counts_assumed:
            continue
        run.append(correct)
        right += correct - (run.popleft() if len(run) > amount else 0)
        if len(run) == amount and right >= needed:
            return Progress(True, 1, amount, right, moment)
    return Progress(bool(answers), min(len(run) / amount, right / needed), len(run), right)


def of_table_time(steps: Iterable[tuple[datetime, int]], minutes: int) -> Progress:
    started, total, needed = False, 0, minutes * _MINUTE_MS
    for moment, milliseconds in steps:
        started, total = True, total + milliseconds
        if total >= needed:
            return Progress(True, 1, minutes, met_at=moment)
    return Progress(started, total / needed, total // _MINUTE_MS)


def of_an_exam(made: Sequence[Attempt], since: datetime, allowed: int | None) -> Progress:
    """Earlier attempts count only where they used up all that the exam allows."""
    counted = [each for each in made if not each.ended_at or each.ended_at >= since]
    if allowed and len(made) - len(counted) >= allowed:
        counted = list(made)
    met_at = next((each.ended_at for each in counted if each.passed), None)
    failed = sum(each.passed is False for each in counted)
    return Progress(bool(counted), 1 if met_at else 0, failed, met_at=met_at)

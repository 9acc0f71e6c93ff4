"""A round to be watched. It is stored, so a new field needs a default."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Generic

from msgspec import Struct

from trainer.audit.findings import Finding
from trainer.audit.state import copied
from trainer.game import events as ev
from trainer.game.effects import ImpossibleEventError, apply
from trainer.game.table import Table
from trainer.questions.question import Said
from trainer.questions.scene import Scene

GRACE = 3  # steps that may go by before a stop is too late


class Frame(Struct, Generic[Said], frozen=True):
    scene: Scene
    told: tuple[Said, ...]
    index: int | None = None  # of its event; the opening frame has none
    slow: bool = False  # there are sums to check


class Mistake(Struct, frozen=True):
    finding: Finding
    names: tuple[str, ...]  # each is a fair name for it; the first is the one to show
    first: int  # the frame in which it can first be seen
    certain: int  # the frame by which it can no longer be put right in passing


class Film(Struct, Generic[Said], frozen=True):
    """Only the frames may reach the viewer."""

    frames: tuple[Frame[Said], ...]
    start: Table
    events: tuple[ev.AnyEvent, ...]
    mistake: Mistake | None = None


def tables(start: Table, events: Sequence[ev.Event]) -> Iterator[Table]:
    """The one table: before each event, and after the last."""
    table = copied(start)
    for event in events:
        yield table
        if isinstance(event, ev.Ask):  # it is not shown, so a step that it skips is still due
            continue
        with suppress(ImpossibleEventError):  # a wager that is settled twice is gone already
            apply(table, event)
    yield table

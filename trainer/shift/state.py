"""All that there is to know about a shoe being dealt. It is stored whole after each step."""

from random import Random
from typing import Literal

import msgspec
from msgspec import Struct, field

from trainer.game.conduct import Signal
from trainer.game.events import AnyEvent, AnyRequest
from trainer.game.table import Table

Mode = Literal["guided", "practice", "audition"]
Phase = Literal["shoe", "bets", "deal", "play", "bank", "settle"]


class Options(Struct, frozen=True):
    mode: Mode
    players: int
    busy: bool = False
    automatic: frozenset[Phase] = frozenset()
    rounds: int | None = None  # to be dealt, from as many shoes as it takes; else one shoe


class Shift(Struct, omit_defaults=True):
    options: Options
    seed: int
    table: Table
    draws: int = 0  # of chance, so far
    cards: list[str] = field(default_factory=list)  # still in the shoe, the next one last
    round: int = 1
    over: bool = False

    ritual: list[AnyEvent] = field(default_factory=list)
    waiting: list[AnyRequest] = field(default_factory=list)  # the first is being put to the dealer
    signal: Signal | None = None  # how that one is being asked, if not in words
    news: list[AnyEvent] = field(default_factory=list)  # what players did since the last step
    last: AnyEvent | None = None  # the latest chore, without its cards
    bets_made: bool = False
    bets_closed: bool = False
    asked: int | None = None  # the seat that the dealer has asked
    just_refused: bool = False
    corrected: bool = False  # the last step was wrong, and the right one was played instead
    slipped: bool = False  # the last step was wrong, and stands
    missed: list[str] = field(default_factory=list)  # steps whose mistake has been marked already
    log: list[AnyEvent] = field(default_factory=list)  # all that the latest step set going

    def chance(self) -> Random:
        self.draws += 1
        return Random(self.seed * 1_000_003 + self.draws)


_DECODER = msgspec.json.Decoder(Shift)


def saved(shift: Shift) -> bytes:
    return msgspec.json.encode(shift)


def restored(data: bytes) -> Shift:
    shift = _DECODER.decode(data)
    shift.table.relink()
    return shift


def copied(shift: Shift) -> Shift:
    return restored(saved(shift))

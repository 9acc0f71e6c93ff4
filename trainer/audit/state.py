"""All that the audit remembers of one table. It is stored, so a new field needs a default."""

from decimal import Decimal

import msgspec
from msgspec import Struct, field

from trainer.audit.findings import Finding
from trainer.audit.rows import Row
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.irregularities import AnyMishap, Mishap
from trainer.game.table import Table


class Overdue(Struct):
    """A wager that was passed over. Only what follows tells whether it is late or forgotten."""

    settle: ev.Settle
    clause: Clause
    if_late: Finding


class Stray(Struct):
    """Cards that a hand should not have had, and which a ruling takes back."""

    seat: int
    hand: int
    keeps: int  # how many of its cards are rightly there


class InRound(Struct, omit_defaults=True):
    """What is forgotten when the cards are cleared."""

    first_line: int = 0
    first_time: str = ""
    dealer: str = ""  # who dealt its first card
    rows: int = 0
    findings: list[Finding] = field(default_factory=list)
    payments: dict[int, Decimal] = field(default_factory=dict)
    lost: bool = False  # or void: either way, no more of its play is judged
    voided: bool = False  # a row has said so, and only settlements have followed it
    held: list[Row] = field(default_factory=list)  # bets that wait for a box listed after them
    overdue: list[Overdue] = field(default_factory=list)
    passed: list[tuple[int, int]] = field(default_factory=list)  # hands, by seat and number
    exposed: set[int] = field(default_factory=set)  # seats with a card that faces the wrong way
    turned_early: bool = False  # the hole card was
    stray: Stray | None = None
    set_aside: list[ev.Deal] = field(default_factory=list)  # strays, since the ruling
    dealt_short: bool = False  # play began with a card of the opening deal still to come
    cards_awaited: bool = False  # a settlement or a peek came while a card was due
    peeked_early: bool = False  # during the opening deal
    peek_written: bool = False  # and not only taken to have been made
    withdrawn: set[int] = field(default_factory=set)  # absent seats whose chips went while at stake
    ruled: bool = False
    heard: int = 0  # how many of the findings came before the latest ruling
    ruled_on: AnyMishap | None = None  # until the row after that ruling
    excused: set[int] = field(default_factory=set)  # seats that a ruling has taken out of the rules
    dead: set[int] = field(default_factory=set)
    mishap: Mishap | None = None
    mending: bool = False  # the last row was a ruling, or part of its remedy
    halted: bool = False  # only remedies and pushes have followed the latest ruling
    first_return: int = 0  # the line of the first of those that returned a stake
    handed_back: bool = False  # they have left no stake in play, so the round is void


class State(Struct, omit_defaults=True):
    name: str = ""
    table: Table = field(default_factory=Table)
    round: str = ""
    dealer: str = ""
    time: str = ""
    row: Row = Row("")  # the latest
    now: InRound = field(default_factory=InRound)
    seen: dict[str, int] = field(default_factory=dict)  # cards out of this shoe
    making_up_rows: int = 0  # of this shoe
    cutting_rows: int = 0
    burn_put_off: bool = False  # by a ruling, until the next round
    joined: bool = True  # the log began mid-shoe, and no card has been dealt yet
    found_away: set[int] = field(default_factory=set)  # absent when the log began
    unsure: set[int] = field(default_factory=set)  # absences of which the log has lost count


_TABLE, _STATE = msgspec.msgpack.Decoder(Table), msgspec.json.Decoder(State)


def copied(table: Table) -> Table:
    copy = _TABLE.decode(msgspec.msgpack.encode(table))
    copy.relink()
    return copy


def restored(saved: bytes) -> State:
    state = _STATE.decode(saved)
    state.table.relink()
    return state

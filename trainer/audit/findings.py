"""What an audit gives: findings, and the facts of each round. Both are data, and may be stored."""

from decimal import Decimal
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.money import ZERO
from trainer.game.rulings import Note
from trainer.questions.scene import Scene

Kind = Literal["mistake", "advice", "gap"]  # a gap is in the log, and says nothing of the dealer
_DAY = 24 * 60 * 60


class Code(StrEnum):
    """Reports and other programs keep these, so one is never renamed or reused."""

    WRONG_RITUAL = "wrong-ritual"
    WRONG_CUT = "wrong-cut"
    SHOE_OVERRUN = "shoe-overrun"
    MISSED_BURN = "missed-burn"
    EXTRA_BURN = "extra-burn"
    TOO_MANY_COPIES = "too-many-copies"
    BET_ACCEPTED = "bet-accepted"
    REQUEST_ACCEPTED = "request-accepted"
    CARD_OUT_OF_ORDER = "card-out-of-order"
    CARD_TO_EMPTY_BOX = "card-to-empty-box"
    CARD_NOT_DUE = "card-not-due"
    WRONG_FACING = "wrong-facing"
    CARD_NOT_TURNED = "card-not-turned"
    TURNED_EARLY = "turned-early"
    WRONG_PEEK = "wrong-peek"
    MISSED_PEEK = "missed-peek"
    HAND_PASSED_OVER = "hand-passed-over"
    BANK_OVERDREW = "bank-overdrew"
    BANK_STOPPED_SHORT = "bank-stopped-short"
    WRONG_PAYMENT = "wrong-payment"
    SETTLED_EARLY = "settled-early"
    SETTLED_LATE = "settled-late"
    SETTLED_TWICE = "settled-twice"
    NEVER_SETTLED = "never-settled"
    NO_SUCH_WAGER = "no-such-wager"
    ABSENT_CHIPS = "absent-chips"
    INSURANCE_MISSED = "insurance-missed"
    CARD_DRAWN_IN_ERROR = "card-drawn-in-error"
    NO_RULING = "no-ruling"
    WRONG_REMEDY = "wrong-remedy"
    ROUND_LOST = "round-lost"  # a fault of the log, which says nothing of the dealer


class Reason(Struct, frozen=True, omit_defaults=True):
    """The engine's note on a refusal, in a form that comes back from JSON as it went."""

    code: str
    values: dict[str, Decimal] = {}

    @property
    def note(self) -> Note:
        return Note(self.code, dict(self.values))


class Finding(Struct, frozen=True, omit_defaults=True):
    line: int
    round: str
    code: Code
    clause: Clause
    table: str = ""
    dealer: str = ""
    time: str = ""
    seat: int | None = None
    due: ev.AnyEvent | None = None  # None where `done` should simply not have happened
    done: ev.AnyEvent | None = None  # None where nothing was
    reason: Reason | None = None
    cost: Decimal = ZERO  # to the house; negative where a player was shorted
    rests_on: tuple[str, ...] = ()  # unconfirmed settings
    may_be_a_gap: bool = False  # a row missing from the log would look the same
    put_right: bool = False  # the money was, after a ruling
    scene: Scene | None = None  # just before the step

    @property
    def assumed(self) -> bool:
        return bool(self.rests_on)

    @property
    def kind(self) -> Kind:
        return "gap" if self.code is Code.ROUND_LOST else "advice" if self.assumed else "mistake"


class Round(Struct, frozen=True, omit_defaults=True):
    """A round that is over. Its findings are final, and stand in for those given on the way."""

    round: str
    table: str = ""
    dealer: str = ""
    first_line: int = 0
    last_line: int = 0
    first_time: str = ""
    last_time: str = ""
    payments: dict[int, Decimal] = {}  # by seat: paid, less taken
    findings: tuple[Finding, ...] = ()
    dealt: bool = True  # False for a log's last rows, if they only make up a shoe

    @property
    def seconds(self) -> int | None:
        return seconds_between(self.first_time, self.last_time)


class Totals(Struct):
    """The money is that of findings which are more than advice."""

    rounds: int = 0
    findings: int = 0
    advice: int = 0
    lost: int = 0  # rounds that could not be pieced together
    overpaid: Decimal = ZERO
    underpaid: Decimal = ZERO

    def add(self, finished: Round) -> None:
        self.rounds += finished.dealt
        for finding in finished.findings:
            if finding.kind == "gap":
                self.lost += 1
            elif finding.kind == "advice":
                self.advice += 1
            else:
                self.findings += 1
                self.overpaid += max(finding.cost, ZERO)
                self.underpaid += max(-finding.cost, ZERO)


def seconds_between(earlier: str, later: str) -> int | None:
    """By the clock alone, so for times that are less than a day apart."""
    if not (earlier and later):
        return None
    first, last = (
        int(time[-8:-6]) * 3600 + int(time[-5:-3]) * 60 + int(time[-2:])
        for time in (earlier, later)
    )
    return (last - first) % _DAY

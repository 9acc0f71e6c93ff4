"""All that a recording knows after a tap. One is kept with each, so none is ever replayed."""

import zlib
from collections.abc import Iterable

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from trainer.audit.auditor import Auditor
from trainer.audit.findings import Finding, Round, Totals
from trainer.audit.rows import BETS, BY_STAFF, Row
from trainer.game.rulebook import Rulebook
from trainer.questions.folding import plain

MOST_FINDINGS_SHOWN = 20
_MOST_BETS, _MOST_BACKERS = 60, 200


class Tape(Struct, omit_defaults=True):
    """It is stored, so a new field needs a default."""

    audit: bytes = b""
    line: int = 1  # of the last row, under a header
    totals: Totals = field(default_factory=Totals)  # of the rounds that are over
    earlier: list[Finding] = field(default_factory=list)  # the latest of their findings
    bets: list[Row] = field(default_factory=list)  # that opened this round
    last_bets: list[Row] = field(default_factory=list)
    backers: dict[str, str] = field(default_factory=dict)  # as each name was first spelled

    @property
    def round(self) -> int:
        return self.totals.rounds + 1


class Recorder:
    """Feeds rows to the auditor, numbered as they will be in the log."""

    def __init__(self, book: Rulebook, packed: bytes | None = None) -> None:
        self.book, self.auditor = book, Auditor(book)
        self.tape = msgspec.msgpack.decode(zlib.decompress(packed), type=Tape) if packed else Tape()
        if self.tape.audit:
            self.auditor.restore(self.tape.audit)

    def packed(self) -> bytes:
        self.tape.audit = self.auditor.save()
        return zlib.compress(msgspec.msgpack.encode(self.tape), 1)

    def copy(self) -> "Recorder":
        return Recorder(self.book, self.packed())

    @property
    def round_is_over(self) -> bool:
        return self.auditor.cards_are_out() and not self.auditor.due()

    def record(self, rows: Iterable[Row], time: str = "") -> list[Row]:
        return [self._feed(replace(row, time=time)) for row in rows]

    def _feed(self, row: Row) -> Row:
        stakes = row.action in (*BETS, "absent") and row.wager != "insurance"
        if stakes and self.round_is_over:
            self.next_round()
        tape, before = self.tape, self.auditor.save()
        tape.line += 1
        row = replace(row, who=self._spelled(row), round=str(tape.round), line=tape.line)
        if any(isinstance(each, Round) for each in self.auditor.feed(row)):
            # The row turns out to open the next round, and has to carry that one's number.
            self.auditor.restore(before)
            self.next_round()
            row = replace(row, round=str(tape.round))
            self.auditor.feed(row)
        opening = stakes and row.action in BETS and not self.auditor.cards_are_out()
        if opening and len(tape.bets) < _MOST_BETS:
            tape.bets.append(Row("bet", row.seat, 1, row.who, row.wager, amount=row.amount))
        return row

    def _spelled(self, row: Row) -> str | None:
        """`ANA` is `Ana`, as she is when the log is read from a file."""
        known = self.tape.backers
        if not row.who or row.action in BY_STAFF:
            return row.who
        if len(known) < _MOST_BACKERS:
            known.setdefault(plain(row.who), row.who)
        return known.get(plain(row.who), row.who)

    def next_round(self) -> None:
        """Nothing changes if no round has begun."""
        tape, before = self.tape, self.auditor.save()
        finished = next(
            (each for each in self.auditor.end_round() if isinstance(each, Round)), None
        )
        if finished is None:
            self.auditor.restore(before)
            return
        tape.totals.add(finished)
        tape.earlier = [*tape.earlier, *finished.findings][-MOST_FINDINGS_SHOWN:]
        tape.bets, tape.last_bets = [], tape.bets or tape.last_bets

    def open_the_betting(self) -> None:
        if self.auditor.cards_are_out():
            self.next_round()

    def bets_to_repeat(self) -> list[Row]:
        """The last round's, but for boxes that have a bet by now or whose holder is away."""
        table = self.auditor.table()
        taken = {*table.boxes, *table.away}
        return [row for row in self.tape.last_bets if row.seat not in taken]

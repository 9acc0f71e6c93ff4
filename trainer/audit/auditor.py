"""The audit itself: rows in, findings and finished rounds out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter

import msgspec
from msgspec.structs import replace

from trainer.audit import (
    absences,
    betting,
    clearing,
    dealing,
    drawing,
    mishaps,
    opening,
    paying,
    playing,
    ritual,
    rulings,
)
from trainer.audit import rows as log
from trainer.audit.asking import ahead
from trainer.audit.case import Case
from trainer.audit.defaults import rows_due
from trainer.audit.findings import Code, Finding, Round
from trainer.audit.rows import Row
from trainer.audit.skipping import catch_up
from trainer.audit.state import InRound, State, restored
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.effects import apply
from trainer.game.money import ZERO
from trainer.game.rulebook import Rulebook
from trainer.game.table import Stage, Table
from trainer.play.cost import gain
from trainer.questions.scene import Scene

MOST_ROWS_A_ROUND = 2_000
_CLEAR = ev.Clear()
_OPENING = frozenset(("bet", "spoken-bet", "absent", "shoe", "burn", *log.MAKING_UP))
_LASTING = frozenset((*log.LIMITS, "pool", "change-dealer", "shoe"))
_NOTHING: Sequence[Finding | Round] = ()
_BETS = Stage.BETS


def _limit(case: Case, row: Row) -> None:
    case.table.limits = replace(case.table.limits, **{log.LIMITS[row.action]: row.amount})


def _pool(case: Case, row: Row) -> None:
    case.table.pool = row.amount


def _change_dealer(case: Case, row: Row) -> None:
    apply(case.table, ev.ChangeDealer())


def _shoe(case: Case, row: Row) -> None:
    now = case.now
    if case.table.stage > Stage.BETS and not (now.mending or now.lost):
        case.report(Code.NO_RULING, Clause.SHOE_RUNS_OUT)
        now.mending = True
    ritual.begin(case, row)


_HANDLERS: dict[str, Callable[[Case, Row], None]] = {
    **dict.fromkeys(log.LIMITS, _limit),
    **dict.fromkeys(log.MAKING_UP, ritual.make_up),
    **dict.fromkeys(log.CUTTING, ritual.cutting),
    **dict.fromkeys((*log.BETS, "change-bet"), betting.bet),
    **dict.fromkeys(log.PLAYS, playing.play),
    **dict.fromkeys((*log.CONDUCT, "back"), playing.other_request),
    **dict.fromkeys(log.OUTCOMES, paying.settle),
    **dict.fromkeys(log.MISHAPS, mishaps.mishap),
    **dict.fromkeys(("deal", "deal-down"), dealing.deal),
    **dict.fromkeys(("forfeit", "hand-back"), absences.withdraw),
    "pool": _pool,
    "change-dealer": _change_dealer,
    "shoe": _shoe,
    "burn": drawing.burn,
    "absent": absences.stake,
    "peek": playing.peek,
    "reveal": dealing.reveal,
    "ruling": rulings.ruling,
    "dead": rulings.dead,
    "void": rulings.void,
    "insurance-missed": mishaps.insurance_missed,
}


class Auditor:
    """Audits any number of tables, whose rows may be interleaved. `scenes` is for replaying."""

    def __init__(self, book: Rulebook, *, scenes: bool = False) -> None:
        self._book, self._scenes = book, scenes
        self._cases: dict[str, Case] = {}

    def feed(self, row: Row) -> Sequence[Finding | Round]:
        """The findings that this row brings to light, and any round that it shows to be over.

        A finding may yet be priced, or give way to a `round-lost`: its `Round` has the last word.
        """
        case = self._cases.get(row.table) or self._case(row.table)
        state, action = case.state, row.action
        if row.round != state.round and row.round:
            if not (action == "forfeit" and absences.is_due_to_the_bank(case, row)):
                _close(case)
                state.round = row.round
        elif action in _OPENING and case.table.stage is not _BETS and _is_over(case, row):
            _close(case)
        now, state.row = case.now, row
        if row.dealer != state.dealer and row.dealer:
            if state.dealer:
                _change_dealer(case, row)
            state.dealer = row.dealer
        if row.time:
            state.time, now.first_time = row.time, now.first_time or row.time
        now.rows = rows = now.rows + 1
        if rows == 1:
            now.first_line = row.line
        if now.lost or now.ruled or now.mishap or now.mending or rows > MOST_ROWS_A_ROUND:
            _feed_with_care(case, row)
        else:
            _HANDLERS[action](case, row)
        return _news(case) if case.news else _NOTHING

    def end_round(self, table: str = "") -> Sequence[Finding | Round]:
        case = self._case(table)
        _close(case)
        return _news(case)

    def finish(self) -> Iterator[Finding | Round]:
        """The log is at its end."""
        for case in self._cases.values():
            _close(case)
            if case.now.findings:
                _sum_up(case, dealt=False)
            yield from _news(case)

    def findings(self, table: str = "") -> tuple[Finding, ...]:
        """Those of the round in progress, as they stand."""
        return tuple(self._case(table).now.findings)

    def due(self, table: str = "") -> list[Row]:
        """Rows that would be right now, the likeliest first. None when only bets can follow."""
        case = self._case(table)
        overdue = (each.settle for each in case.now.overdue)
        rows = [] if case.now.lost else rows_due(case.table, case.rules, overdue)
        return [replace(row, round=case.state.round, table=table) for row in rows]

    def table(self, table: str = "") -> Table:
        return self._case(table).shown()

    def scene(self, table: str = "") -> Scene:
        return self._case(table).scene()

    def save(self, table: str = "") -> bytes:
        return msgspec.json.encode(self._case(table).state)

    def restore(self, saved: bytes) -> None:
        state = restored(saved)
        self._cases[state.name] = Case(self._book, state, self._scenes)

    def _case(self, table: str) -> Case:
        if table not in self._cases:
            self._cases[table] = Case(self._book, State(table), self._scenes)
        return self._cases[table]


def audit(rows: Iterable[Row], book: Rulebook, *, scenes: bool = False) -> Iterator[Round]:
    """Each round of a whole log, as it ends."""
    auditor = Auditor(book, scenes=scenes)
    for news in filter(None, map(auditor.feed, rows)):
        yield from (each for each in news if isinstance(each, Round))
    yield from (each for each in auditor.finish() if isinstance(each, Round))


def _news(case: Case) -> Sequence[Finding | Round]:
    news, case.news = case.news, []
    return news


def _feed_with_care(case: Case, row: Row) -> None:
    now = case.now
    if now.rows > MOST_ROWS_A_ROUND and not now.lost:
        case.lose(Clause.DEAL_ORDER, None, None)
    if not now.lost:
        mishaps.follow(case, row)
    unjudged = now.lost or (row.seat in now.dead and row.seat in now.excused)
    if row.action in _LASTING or not unjudged:
        _HANDLERS[row.action](case, row)
    elif row.seat and row.action in log.OUTCOMES:
        moved = gain(log.EVENT_OF[row.action](row))
        now.payments[row.seat] = now.payments.get(row.seat, ZERO) + moved


def _is_over(case: Case, row: Row) -> bool:
    """A log may make up the next shoe, or even take the next bets, under the same round's name."""
    if case.now.lost and case.state.row.action == "void":
        return True
    if row.wager != "hand" or case.now.mending or case.now.mishap:
        return False
    if case.now.lost:
        return case.state.row.action in log.OUTCOMES
    return ahead(case.table, case.rules, _CLEAR)[1][0].chore == _CLEAR


def _close(case: Case) -> None:
    table, now, state = case.table, case.now, case.state
    if now.held and not now.lost:
        betting.place_the_held(case)
    if table.stage is Stage.BETS and not (table.boxes or now.lost):
        return  # rows that lead up to the next round
    if now.ruled and rulings.leaves_nothing_to_settle(case):
        now.lost = True
    if not (now.lost or (table.stage <= Stage.DEAL and opening.deal_is_missing(case, None))):
        catch_up(case, _CLEAR)
    if not now.lost and (now.overdue or now.findings):
        clearing.check_the_wagers(case)
    if now.lost:
        present = {seat for seat, box in table.boxes.items() if not box.absent}
        state.unsure |= {*range(1, case.rules.seats + 1), *table.away} - present
        table.away.clear()
        table.pool, table.new_dealer = None, False
    _sum_up(case, dealt=True)
    apply(table, _CLEAR)


def _sum_up(case: Case, dealt: bool) -> None:
    state, now = case.state, case.now
    findings = tuple(sorted(now.findings, key=attrgetter("line")))
    lines, times = (now.first_line, state.row.line), (now.first_time, now.first_time and state.time)
    dealer = now.dealer or state.dealer
    case.news.append(
        Round(state.round, state.name, dealer, *lines, *times, now.payments, findings, dealt)
    )
    case.now = state.now = InRound()

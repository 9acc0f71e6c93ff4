"""The audit itself: rows in, findings and finished rounds out."""

from collections.abc import Iterable, Iterator, Sequence

import msgspec
from msgspec.structs import replace

from trainer.audit import rows as log
from trainer.audit.checks import absences, round_end
from trainer.audit.checks.by_action import CHECKS, MOST_ROWS_A_ROUND, change_dealer, check_with_care
from trainer.audit.checks.case import Case
from trainer.audit.findings import Finding, Round
from trainer.audit.next_rows import rows_due
from trainer.audit.rows import Row
from trainer.audit.state import State, restored
from trainer.game.rulebook import Rulebook
from trainer.game.table import Stage, Table
from trainer.questions.scene import Scene

_OPENING = frozenset(("bet", "spoken-bet", "absent", "shoe", "burn", *log.MAKING_UP))
_NOTHING: Sequence[Finding | Round] = ()
_BETS = Stage.BETS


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
                round_end.close(case)
                state.round = row.round
        elif action in _OPENING and case.table.stage is not _BETS and round_end.is_over(case, row):
            round_end.close(case)
        now, state.row = case.now, row
        if row.dealer != state.dealer and row.dealer:
            if state.dealer:
                change_dealer(case, row)
            state.dealer = row.dealer
        if row.time:
            state.time, now.first_time = row.time, now.first_time or row.time
        now.rows = rows = now.rows + 1
        if rows == 1:
            now.first_line = row.line
        if now.lost or now.ruled or now.mishap or now.mending or rows > MOST_ROWS_A_ROUND:
            check_with_care(case, row)
        else:
            CHECKS[action](case, row)
        return _news(case) if case.news else _NOTHING

    def end_round(self, table: str = "") -> Sequence[Finding | Round]:
        case = self._case(table)
        round_end.close(case)
        return _news(case)

    def finish(self) -> Iterator[Finding | Round]:
        """The log is at its end."""
        for case in self._cases.values():
            round_end.close(case)
            if case.now.findings:
                round_end.sum_up(case, dealt=False)
            yield from _news(case)

    def findings(self, table: str = "") -> tuple[Finding, ...]:
        """Those of the round in progress, as they stand."""
        return tuple(self._case(table).now.findings)

    def due(self, table: str = "") -> list[Row]:
        """Rows that would be right now, the likeliest first. None when only bets can follow."""
        case = self._case(table)
        overdue = (each.settle for each in case.now.overdue)
        is_over = case.now.lost or case.now.handed_back
        rows = [] if is_over else rows_due(case.table, case.rules, overdue)
        return [replace(row, round=case.state.round, table=table) for row in rows]

    def cards_are_out(self, table: str = "") -> bool:
        """Or they may be: the round has been given up, and its rows are passed over."""
        case = self._case(table)
        return case.table.stage > Stage.BETS or case.now.lost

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

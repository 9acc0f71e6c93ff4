"""One table under audit: its state, its rulebook, and how a finding is made."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any

from msgspec.structs import replace

from trainer.audit.findings import Code, Finding, Reason, Round
from trainer.audit.state import State, copied
from trainer.audit.unwritten_steps import allowed
from trainer.game import events as ev
from trainer.game.assumptions import rests_on
from trainer.game.clauses import Clause
from trainer.game.effects import ImpossibleEventError, apply
from trainer.game.rulebook import Rulebook
from trainer.game.rulings import Objection
from trainer.game.settings import Settings, listed_values
from trainer.game.table import Box, Table
from trainer.questions.scene import Scene, scene_of

Verdict = Callable[[Settings], object]
_MOST_SEATS = len(listed_values("seats"))


class Case:
    __slots__ = ("book", "news", "now", "rules", "scenes", "state", "table")

    def __init__(self, book: Rulebook, state: State, scenes: bool) -> None:
        self.book, self.rules, self.scenes = book, book.settings, scenes
        self.state, self.table, self.now = state, state.table, state.now
        self.news: list[Finding | Round] = []

    def shown(self) -> Table:
        """A copy of the table as it lies, without the marks that keep the audit in step."""
        table = copied(self.table)
        for each in self.now.overdue:
            if wager := table.wager_of(each.settle):
                wager.outcome = None
        for seat, number in self.now.passed:
            if hand := table.hand(seat, number):
                hand.said = None
        return table

    def scene(self) -> Scene:
        seats = min(max((self.rules.seats, *self.table.boxes)), _MOST_SEATS)
        return scene_of(self.shown(), seats)

    def readings(self) -> Iterator[tuple[Table, Settings]]:
        """Other ways in which a step may be right: by the letter, or with an unrecorded chip."""
        table = self.table
        if self.book.letter != self.rules:
            yield table, self.book.letter
        if table.limits.chip is None:
            for chip in {self.book.limits.chip, Decimal(1)}:
                yield replace(table, limits=replace(table.limits, chip=chip)), self.rules

    def has_a_reading(self, event: ev.Event) -> bool:
        return any(allowed(table, rules, event) for table, rules in self.readings())

    def finding(
        self,
        code: Code,
        clause: Clause,
        due: ev.Event | None = None,
        done: ev.Event | None = None,
        verdict: Verdict | None = None,
        **facts: Any,
    ) -> Finding:
        """`verdict` is asked again under other settings. By default: is `done` allowed?"""
        state = self.state
        if verdict is None and done is not None:

            def verdict(rules: Settings) -> bool:
                return allowed(self.table, rules, done)

        facts.setdefault("seat", getattr(done or due, "seat", None))
        if verdict and "rests_on" not in facts:
            facts["rests_on"] = rests_on(self.book, verdict)
        return Finding(
            *(state.row.line, state.round, code, clause, state.name, state.dealer, state.time),
            due=due,
            done=done,
            scene=self.scene() if self.scenes else None,
            **facts,
        )

    def add(self, finding: Finding) -> None:
        # A house with no rule for an absent holder has none on how their box is played, either.
        unruled = finding.clause is Clause.ABSENT_PLAY and not self.rules.absent_player
        if unruled and finding.code is not Code.ROUND_LOST and self.found(seat=finding.seat):
            return
        if finding.seat not in self.now.excused:
            self.now.findings.append(finding)
            self.news.append(finding)

    def report(self, code: Code, clause: Clause, *steps: Any, **facts: Any) -> None:
        self.add(self.finding(code, clause, *steps, **facts))

    def report_refusal(self, code: Code, refusal: Objection, done: ev.Event, **facts: Any) -> None:
        values = {name: Decimal(str(value)) for name, value in refusal.reason.values.items()}
        self.report(
            code, refusal.clause, None, done, reason=Reason(refusal.reason.code, values), **facts
        )

    def amend(self, finding: Finding, **changes: Any) -> None:
        findings = self.now.findings
        findings[findings.index(finding)] = replace(finding, **changes)

    def found(self, *codes: Code, seat: int | None = None) -> Finding | None:
        """The round's latest finding of one of these codes, or of any; at this seat, or at any."""
        for each in reversed(self.now.findings):
            if (not codes or each.code in codes) and seat in (None, each.seat):
                return each
        return None

    def short_boxes(self) -> list[Box]:
        """Those that the opening deal has not finished with."""
        return [box for box in self.table.boxes.values() if len(box.received) < 2]

    def doubts(self, seat: int, *codes: Code) -> bool:
        finding = self.found(*codes, seat=seat)
        return finding is not None and finding.may_be_a_gap

    def doubt_the_chips(self, seat: int) -> None:
        """After a wrong settlement, there is no telling what an absent holder has."""
        if seat in self.table.away:
            self.state.unsure.add(seat)

    def go_on(self, event: ev.Event) -> None:
        """Go on from what really happened, right or wrong."""
        try:
            apply(self.table, event)
        except ImpossibleEventError:
            self.lose(Clause.TURN, None, event)

    def lose(self, clause: Clause, due: ev.Event | None, done: ev.Event | None) -> None:
        """Rows are missing. What they may explain is no longer held against the dealer."""
        now = self.now
        gaps = [each for each in now.findings if each.may_be_a_gap]
        now.findings = [each for each in now.findings if not each.may_be_a_gap]
        first = gaps[0] if gaps else self.finding(Code.ROUND_LOST, clause, due, done, rests_on=())
        lost = replace(first, code=Code.ROUND_LOST, cost=Decimal(0), rests_on=(), may_be_a_gap=True)
        now.excused.clear()
        self.add(lost)
        now.lost = True

"""What several drills ask: whether a request stands, and what a wager is owed."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from trainer.drills.kit.query import Query
from trainer.game import events as ev
from trainer.game import foreign
from trainer.game.money import exact
from trainer.game.procedure import objection
from trainer.game.settings import Settings
from trainer.game.settling import owed
from trainer.game.table import Stage, Table
from trainer.questions.question import Action, action


class Ruling(Query, frozen=True):
    request: ev.AnyRequest

    def answers(self, table: Table, rules: Settings) -> Iterable[Action]:
        refused = objection(self._when_put(table), rules, self.request)
        return [action("refuse" if refused else "accept")]

    def oddities(self, table: Table, rules: Settings) -> Iterator[str]:
        yield from foreign.on_the_table(table, rules)
        yield from foreign.in_the_request(self._when_put(table), rules, self.request)

    def _when_put(self, table: Table) -> Table:
        """A hand that is being played is past the deal, however a house deals."""
        playing = isinstance(self.request, ev.Play) and self.request.word != "even-money"
        return replace(table, stage=max(table.stage, Stage.PLAY)) if playing else table


class Owed(Query, frozen=True):
    """On one of the holder's wagers."""

    seat: int
    hand: int
    wager: ev.WagerKind
    with_amount: bool

    def answers(self, table: Table, rules: Settings) -> Iterable[Action]:
        hand = table.boxes[self.seat].hands[self.hand - 1]
        wager = hand.wager(self.wager)
        step = wager and owed(table, rules, hand, wager)
        if not step or not isinstance(due := step.chore, ev.Settle):
            return [action("no-prize")] if self.wager == "jackpot" else []
        if self.with_amount and due.outcome == "pay" and due.amount is not None:
            return [action("pay", payment=exact(due.amount))]
        if due.outcome == "take" and self.wager == "hand" and wager and due.amount:
            named = action("take-part", taken=exact(due.amount))
            return [named] if due.amount < wager.stake else [action("take"), named]
        return [action(due.outcome)]

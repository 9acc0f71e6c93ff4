"""Ask what a wager is owed."""

from collections.abc import Iterable

from msgspec.structs import replace

from trainer.drills.kit.episode import Episode
from trainer.drills.kit.query import Query
from trainer.drills.kit.why import peeked, why_due
from trainer.game import events as ev
from trainer.game.money import exact, stack
from trainer.game.rulings import Note
from trainer.game.settings import Settings
from trainer.game.settling import owed
from trainer.game.table import Table
from trainer.play.dealer import Moment
from trainer.questions.question import Action, Control, Field, action

PAY = Control("pay", (Field("payment", "amount"),))
TAKE_PART = Control("take-part", (Field("taken", "amount"),))
_TOLD = {"surrender": "gave-up", "even-money": "took-the-even-money"}
_TALLEST_TO_COUNT = 20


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


def settlement(episode: Episode, wager: ev.WagerKind = "hand") -> ev.Settle | None:
    """Play on to the first settlement of a wager of this kind, and stop just before it."""

    def reached(moment: Moment) -> bool:
        event = moment.event
        return isinstance(event, ev.Clear) or (
            isinstance(event, ev.Settle) and event.wager == wager
        )

    moment = episode.play_until(reached)
    return moment.event if moment and isinstance(moment.event, ev.Settle) else None


def ask_to_settle(episode: Episode, settle: ev.Settle, prompt: str, with_amount: bool) -> None:
    table = episode.table
    hand = table.boxes[settle.seat].hands[settle.hand - 1]
    wager = hand.wager(settle.wager, settle.who)
    assert wager

    step = owed(table, episode.rules, hand, wager)
    assert step
    countable = all(n <= _TALLEST_TO_COUNT for _, n in stack(wager.stake, episode.book.chips))
    unpriced = with_amount and settle.wager == "hand" and countable
    for seen in peeked(table):
        episode.tell(seen)
    if hand.said in _TOLD:
        episode.tell(Note(_TOLD[hand.said]))
    episode.ask(
        prompt,
        Owed(settle.seat, settle.hand, settle.wager, with_amount),
        step.clause,
        settle,
        why_due(table, episode.rules, settle),
        scene=replace(episode.scene(), focus_hand=settle.hand, unpriced=unpriced),
        shown_by=settle,
        at_stake=settle.amount or wager.stake,
    )
    episode.happen(settle)

"""What a wrong step would cost the house. Negative where a player would be shorted."""

from decimal import Decimal

from trainer.game import events as ev
from trainer.game.money import ZERO
from trainer.game.rulings import Step
from trainer.game.settings import Settings
from trainer.game.settling import due_on, if_it_wins, owed
from trainer.game.table import Table


def owed_instead(table: Table, rules: Settings, done: ev.Settle) -> Step | None:
    hand = table.hand(done.seat, done.hand)
    wager = table.wager_of(done)
    if not (hand and wager):
        return None
    paid_early = done.outcome == "pay" and done.wager == "hand"
    return owed(table, rules, hand, wager) or (
        if_it_wins(table, rules, hand, wager) if paid_early else None
    )


def gain(chore: ev.Event | None) -> Decimal:
    """The player's."""
    if isinstance(chore, ev.Settle) and chore.amount:
        return -chore.amount if chore.outcome == "take" else chore.amount
    return -chore.amount if isinstance(chore, ev.Forfeit) else ZERO


def cost(table: Table, rules: Settings, done: ev.Chore | None, missed: ev.Event | None) -> Decimal:
    if isinstance(done, ev.Settle):
        step = owed_instead(table, rules, done)
        # An undecided hand may yet end as it was settled; a jackpot that is owed nothing will not.
        if step is None:
            return gain(done) if done.wager == "jackpot" else ZERO
        return gain(done) - gain(step.chore)
    forfeit = missed if isinstance(missed, ev.Forfeit) else None
    if isinstance(done, ev.Clear):
        left = [step.chore for hand in table.hands() for step in due_on(table, rules, hand)]
        return -sum(map(gain, [*left, forfeit]), ZERO)
    if isinstance(done, ev.Forfeit | ev.HandBack):
        return gain(done) - gain(forfeit if forfeit and forfeit.seat == done.seat else None)
    return ZERO

"""Put a row to the engine, passing over the steps that a log has no row for."""

from trainer.audit.state import copied
from trainer.game import events as ev
from trainer.game.effects import apply
from trainer.game.procedure import due, objection
from trainer.game.rulings import Steps
from trainer.game.settings import Settings
from trainer.game.table import Table

_UNWRITTEN = frozenset((ev.OfferInsurance, ev.Peek, ev.Stop, ev.HandBack))
_AFTER_THE_BANK = (ev.Settle, ev.Reveal, ev.Forfeit, ev.HandBack, ev.Clear)


def same_wager(one: ev.Event, other: ev.Event) -> bool:
    if not (isinstance(one, ev.Settle) and isinstance(other, ev.Settle)):
        return False
    return all(getattr(one, n) == getattr(other, n) for n in ("seat", "hand", "who", "wager"))


def _comes_after(event: ev.Event, chore: ev.Chore) -> bool:
    if isinstance(chore, ev.Stop):
        if chore.seat == ev.BANK:
            return isinstance(event, _AFTER_THE_BANK)
        return not (isinstance(event, ev.Deal | ev.Play) and event.seat == chore.seat)
    if isinstance(chore, ev.Peek):
        if isinstance(event, ev.Settle):
            return event.outcome != "pay" or event.wager != "hand"
        covers = isinstance(event, ev.Play) and event.word == "even-money"
        return not (covers or isinstance(event, ev.Peek | ev.Insure))
    return event != chore


def reach(table: Table, rules: Settings, event: ev.Event) -> Steps:
    """Take the unwritten steps that must have come before the event, and say what is due then."""
    while (steps := due(table, rules)) and type(chore := steps[0].chore) in _UNWRITTEN:
        if not _comes_after(event, chore):
            break
        apply(table, chore)
    return steps


def ahead(table: Table, rules: Settings, event: ev.Event) -> tuple[Table, Steps]:
    """As `reach`, but the table is left as it is."""
    steps = due(table, rules)
    if steps and type(steps[0].chore) in _UNWRITTEN:
        table = copied(table)
        steps = reach(table, rules, event)
    return table, steps


def allowed(table: Table, rules: Settings, event: ev.Event) -> bool:
    return objection(ahead(table, rules, event)[0], rules, event) is None

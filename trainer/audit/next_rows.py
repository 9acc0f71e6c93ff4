"""What is due next, as rows that an observer only has to confirm."""

from collections.abc import Iterable, Iterator

from trainer.audit.rows import PLAYS, Row, rows_for
from trainer.audit.state import copied
from trainer.audit.unwritten_steps import reach
from trainer.game import events as ev
from trainer.game.insurance import in_full
from trainer.game.procedure import objection
from trainer.game.settings import Settings
from trainer.game.table import Table


def rows_due(table: Table, rules: Settings, overdue: Iterable[ev.Settle]) -> list[Row]:
    """A card, a depth or a distance is left for the observer to fill in."""
    covers = [each for each in _covers(table, rules) if not objection(table, rules, each)]
    table = copied(table)
    events: list[ev.Event] = []
    for step in reach(table, rules, ev.Clear()):
        if isinstance(chore := step.chore, ev.Ask):
            words = sorted(PLAYS, key=lambda word: word != "stand")
            plays = (ev.Play(chore.seat, word, chore.hand) for word in words)  # type: ignore[arg-type]
            events += [each for each in plays if not objection(table, rules, each)]
        else:
            events.append(chore)
    rows = (row for event in (*events, *overdue, *covers) for row in _first_rows(event))
    return list(dict.fromkeys(rows))


def _first_rows(event: ev.Event) -> Iterator[Row]:
    for row in rows_for(event)[:1]:
        if row.action != "offer-cut":
            yield row
        else:  # the offer needs no row, but its answer does
            yield Row("cut", row.seat, who=row.who)
            if row.seat:
                yield Row("decline", row.seat)


def _covers(table: Table, rules: Settings) -> Iterator[ev.Event]:
    for hand in table.hands():
        yield ev.Play(hand.seat, "even-money", hand.number)
        for wager in hand.unsettled("hand"):
            yield ev.Insure(hand.seat, in_full(table, rules, wager.opening), hand.number, wager.who)

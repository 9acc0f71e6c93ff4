"""Simulated table logs with mistakes planted in them, some decided and one answered."""

from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from random import Random

from msgspec.structs import replace

from trainer.audit.mistakes import plant
from trainer.audit.rows import Row, rows_of
from trainer.audit.state import copied
from trainer.game import events as ev
from trainer.game.effects import apply
from trainer.game.rulebook import Rulebook
from trainer.game.table import Table
from trainer.play.dealer import submit, work
from trainer.play.simulated import SimulatedWorld, some_stake
from trainer.school import School
from trainer.school.audits import deciding, file_rows, record, reporting
from trainer.school.audits.visibility import Filters
from trainer.school.demo.cast import MORNINGS
from trainer.school.demo.practising import set_clock
from trainer.store.people import Person

_ROUNDS_EACH = 16
# Days ago, the table, and each dealer with the kinds of mistake that they make.
_LOGS = (
    (
        9,
        "3",
        {"trainee1": ("bank-stops-short",), "trainee2": (), "trainee6": ("favour",) * 3},
    ),
    (2, "5", {"trainee1": ("wrong-amount",), "trainee3": ("never-settled", "settling-order")}),
)
_SEEN = "Visto en la grabación. / Seen on the recording."
_REPLY = "Conté mal las fichas. / I miscounted the chips."


def _a_round(book: Rulebook, kind: str | None, rng: Random) -> tuple[ev.Event, ...] | None:
    """From a shoe of its own, which is not made up in the log."""
    table, rules = Table(), book.settings
    world = SimulatedWorld(table, rules, rng)
    opening = (ev.SetLimits(book.limits), ev.NewShoe(rules.decks))
    for event in opening:
        apply(table, event)
    burns = [m.event for m in work(table, rules, world, ev.Deal) if isinstance(m.event, ev.Burn)]
    start, bets = copied(table), [ev.Bet(seat, some_stake(book.limits, rng)) for seat in (2, 4, 5)]
    events = [moment.event for bet in bets for moment in submit(table, rules, bet)]
    events += [moment.event for moment in work(table, rules, world) if not moment.refusal]
    if kind == "favour":
        return _with_a_favour((*opening, *burns, *events), book)
    planted = plant(book, start, events, kind, rng) if kind else None
    if kind and not planted:
        return None
    return *opening, *burns, *(planted.events if planted else events)


def _with_a_favour(events: tuple[ev.Event, ...], book: Rulebook) -> tuple[ev.Event, ...] | None:
    """One seat is paid a little too much, if it wins."""
    for n, each in enumerate(events):
        if isinstance(each, ev.Settle) and (each.seat, each.outcome) == (4, "pay") and each.amount:
            generous = replace(each, amount=each.amount + (book.limits.min or book.chips[0]))
            return *events[:n], generous, *events[n + 1 :]
    return None


def _log(
    book: Rulebook, table: str, dealers: Mapping[str, tuple[str, ...]], at: datetime, rng: Random
) -> Iterator[Row]:
    number = 0
    for dealer, slips in dealers.items():
        pace = rng.randrange(45, 75)
        for kind in rng.sample([*slips, *[None] * (_ROUNDS_EACH - len(slips))], _ROUNDS_EACH):
            tries = (_a_round(book, kind, rng) for _ in range(20))
            number, at = number + 1, at + timedelta(seconds=pace + rng.randrange(-10, 10))
            events = next(filter(None, tries), ())
            for row in rows_of(events, first_round=number, table=table, dealer=dealer):
                yield replace(row, time=f"{at:%H:%M:%S}")


def populate(school: School, cast: Mapping[str, Person], rng: Random) -> None:
    supervisor, dealer, now = cast["supervisor"], cast["trainee1"], school.now()
    book, version_id = school.book(MORNINGS.house), school.version_ids[MORNINGS.house]
    for days, table, dealers in _LOGS:
        set_clock(school, now - timedelta(days))
        rows = list(_log(book, table, dealers, school.local_now(), rng))
        title = f"Mesa {table} / Table {table}"
        file_rows(school, supervisor, version_id, rows, None, title, f"demo-{table}")
    theirs = reporting.report(school, supervisor, Filters(dealer=dealer.id)).findings
    deciding.decide(school, supervisor, {f.id: f.version for f in theirs}, "confirmed", _SEEN)
    record.open_own(school, dealer, theirs[0].id)
    record.reply(school, dealer, theirs[0].id, _REPLY)

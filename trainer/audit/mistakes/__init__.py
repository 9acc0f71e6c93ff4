"""Plant one wrong step in a faultless round, and play on from it as a real table would."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from trainer.audit.findings import Code
from trainer.audit.mistakes.kinds import KINDS, Spot
from trainer.audit.state import copied
from trainer.audit.unwritten_steps import allowed
from trainer.game import events as ev
from trainer.game.effects import apply
from trainer.game.procedure import objection
from trainer.game.rulebook import Rulebook
from trainer.game.settings import Settings
from trainer.game.table import Stage, Table
from trainer.play.dealer import Moment, submit, work
from trainer.play.simulated import SimulatedWorld

__all__ = ["KINDS", "Planted", "plant"]

_LEFT_OUT = ("no-burn", "never-settled")
_BETTING = (ev.Bet, ev.BetBehind, ev.BetJackpot, ev.ChangeBet)
_GONE = -1  # stands for a seat, for the cards that are out of the shoe already


class Planted(Struct, frozen=True):
    kind: str
    events: tuple[ev.AnyEvent, ...]  # the whole round, from the same table
    index: int  # of the wrong step, or of the first after one that was left out
    codes: frozenset[Code]  # an audit names it by one of these


def plant(
    book: Rulebook, start: Table, events: Sequence[ev.Event], kind: str, rng: Random
) -> Planted | None:
    """None if the round gives no chance for this kind. `events` has no refused request."""
    slips, codes = KINDS[kind]
    chances = [
        (index, slip)
        for index, spot in enumerate(_spots(book.settings, start, events))
        for slip in slips(spot)
        if kind in (*_LEFT_OUT, "settled-twice") or _is_wrong(book, spot.table, slip)
    ]
    if not chances:
        return None
    index, slip = rng.choice(chances)
    before, after = tuple(events[:index]), tuple(events[index + 1 :])
    if kind in _LEFT_OUT:
        return Planted(kind, before + after, index, codes)
    if kind == "settled-twice":
        return Planted(kind, (*before, slip, slip, *after), index + 1, codes)
    table = next(islice(_spots(book.settings, start, events), index, None)).table
    rest = _played_on(table, book.settings, slip, before, events[index:], rng)
    return Planted(kind, (*before, *rest), index, codes)


def _spots(rules: Settings, start: Table, events: Sequence[ev.Event]) -> Iterator[Spot]:
    """Each event, with the table just before it. It is one table, which moves on."""
    table = copied(start)
    for event in events:
        yield Spot(table, rules, event)
        if not isinstance(event, ev.Ask):  # nobody can tell from a log that a box has been asked
            apply(table, event)


def _is_wrong(book: Rulebook, table: Table, slip: ev.Event) -> bool:
    if isinstance(slip, ev.Stop | ev.Ask):
        return all(objection(table, rules, slip) for rules in (book.settings, book.letter))
    return not any(allowed(table, rules, slip) for rules in (book.settings, book.letter))


def _world(
    table: Table,
    rules: Settings,
    before: Sequence[ev.Event],
    after: Sequence[ev.Event],
    rng: Random,
) -> SimulatedWorld:
    """Each box gets the cards that it would have had, and asks for the same things."""
    world = SimulatedWorld(table, rules, rng)
    gone = [each.card for each in before if isinstance(each, ev.Deal) and each.card]
    world.stack(
        _GONE, gone + [c for each in before if isinstance(each, ev.Burn) for c in each.cards]
    )
    deals = [each for each in after if isinstance(each, ev.Deal)]
    for seat in sorted({each.seat for each in deals}):
        world.stack(seat, [each.card for each in deals if each.seat == seat and each.card])
    for each in after:
        if isinstance(each, ev.Play) and each.word != "even-money":
            world.cues.setdefault(each.seat, deque()).append(each.word)
    return world


def _played_on(
    table: Table,
    rules: Settings,
    slip: ev.Event,
    before: Sequence[ev.Event],
    rest: Sequence[ev.Event],
    rng: Random,
) -> Iterator[ev.Event]:
    world, stage = _world(table, rules, before, rest, rng), table.stage
    if isinstance(slip, ev.Deal):
        slip = replace(slip, card=world.card(slip))
    yield slip
    apply(table, slip)
    if isinstance(slip, ev.Reveal):
        table.stage = stage  # the players still have their turns

    def moments() -> Iterator[Moment]:
        if isinstance(slip, ev.Chore):
            for reaction in world.reactions(slip):
                yield from submit(table, rules, reaction)
        if table.stage is Stage.BETS:
            yield from work(table, rules, world, until=ev.Deal)
            for each in rest:
                if isinstance(each, _BETTING):
                    yield from submit(table, rules, each)
        yield from work(table, rules, world)

    yield from (moment.event for moment in moments() if not moment.refusal)

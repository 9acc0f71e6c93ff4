"""A round's events as frames: all that is needed to judge it, and nothing that judges it."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from trainer.drills.kit.why import peeked, unseen
from trainer.game import events as ev
from trainer.game.rulings import Note
from trainer.game.settings import Settings
from trainer.game.table import Table
from trainer.questions.question import Unworded
from trainer.questions.scene import scene_of, speech_of
from trainer.shift.spot.film import Frame, tables

_WITH_SUMS = (ev.Settle, ev.Insure, ev.BetBehind, ev.Ride, ev.Forfeit, ev.HandBack)


def frames(start: Table, rules: Settings, events: Sequence[ev.Event]) -> Iterator[Frame[Unworded]]:
    yield Frame(scene_of(start, rules.seats), tuple(_opening(start, rules)), slow=True)
    befores, afters = tables(start, events), islice(tables(start, events), 1, None)
    for index, (event, before, after) in enumerate(zip(events, befores, afters, strict=False)):
        if isinstance(event, ev.Ask | ev.Circumstance):
            continue
        shown = before if isinstance(event, ev.Clear) else after  # the last look is at the cards
        scene = scene_of(shown, rules.seats, [event], speech=speech_of(event))
        told = tuple(_told(before, after, event))
        scene = replace(scene, beside=_box_in_play(shown, rules, event))
        if isinstance(event, ev.Play | ev.Deal | ev.Settle):
            scene = replace(scene, focus_hand=event.hand)
        yield Frame(scene, told, index, isinstance(event, _WITH_SUMS))


def _opening(table: Table, rules: Settings) -> Iterator[Note]:
    yield Note("spot-fresh-shoe" if table.shoe.fresh else "spot-mid-shoe")
    if table.limits.chip:
        yield Note("spot-chip", {"chip": table.limits.chip})
    if rules.jackpot and table.limits.jackpot_stake:
        yield Note("spot-jackpot", {"stake": table.limits.jackpot_stake})
    for seat, absence in table.away.items():
        yield Note("spot-away", {"seat": seat, "n": len(absence.outcomes), "chips": absence.chips})


def _told(before: Table, after: Table, event: ev.Event) -> Iterator[Unworded]:
    if not isinstance(event, ev.Chore):
        yield event
        if not isinstance(event, ev.ComeBack):
            yield Note("spot-accepted")
        return
    face_up = isinstance(event, ev.Deal) and not event.down
    yield Note("spot-dealer", {"step": event if face_up else unseen(event)})
    if isinstance(event, ev.Peek):
        yield from peeked(after)
    elif isinstance(event, ev.Settle) and (wager := before.wager_of(event)):
        yield Note("spot-stake", {"stake": wager.stake})
    elif isinstance(event, ev.Ride | ev.Forfeit | ev.HandBack) and event.seat in before.away:
        absence = before.away[event.seat]
        values = {"seat": event.seat, "n": len(absence.outcomes), "chips": absence.chips}
        yield Note("spot-away", values)


def _box_in_play(table: Table, rules: Settings, event: ev.Event) -> int | None:
    """It is shown larger, with each of its wagers. Not in the opening deal, which would flicker."""
    box = table.boxes.get(getattr(event, "seat", None) or ev.BANK)
    if box is None or box.seat > rules.seats or len(box.received) < 2:
        return None
    return None if isinstance(event, ev.Deal) and len(box.received) == 2 else box.seat

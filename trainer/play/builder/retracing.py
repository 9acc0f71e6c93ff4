"""Work back from a table, as it was glimpsed at some moments, to a layout that plays to it."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from trainer.game import events as ev
from trainer.game.cut import depth_objection, marker_objection
from trainer.game.procedure import due
from trainer.game.rulebook import Rulebook
from trainer.game.table import Box, Hand, Ritual, Stage, Table
from trainer.play.builder import edits
from trainer.play.builder.autofill import Chance, allows
from trainer.play.builder.layout import LaidRound, Layout, Slot, own_limits, usual_ritual
from trainer.play.builder.rehearsal import Rehearsal
from trainer.play.builder.retraced_bets import boxes_of
from trainer.play.situation import Asked, ScriptedBox, ScriptedRitual
from trainer.play.step_names import StepNames


class Glimpse(Struct, frozen=True):
    table: Table
    request: ev.Request | None = None  # being put to the dealer
    tick: bool = False
    wager: ev.WagerKind | None = None  # the one that it is about, of several that are due


Round = list[Glimpse]


def retraced(glimpses: Sequence[Glimpse], book: Rulebook, rng: Random) -> Layout:
    """It begins with a fresh shoe. What the glimpses do not show is filled in by chance."""
    rounds = _by_round(glimpses)
    laid = [_laid(seen, book, is_first=not n) for n, seen in enumerate(rounds)]
    laid += _round_of_the_return(glimpses[-1].table, book)
    ritual = _ritual(rounds[0], book)
    layout = Layout(tuple(laid), own_limits(glimpses[0].table.limits, book), ritual)
    layout = Rehearsal(layout, book, _Players(rounds, rng, len(laid))).run().layout
    return _ticked(layout, book, rounds)


def carries_over(glimpse: Glimpse) -> bool:
    """Whether chips are on the table from an earlier round."""
    return any(_rode_in(glimpse.table, seat) for seat in glimpse.table.away)


def _rode_in(table: Table, seat: int) -> bool:
    absence, box = table.away.get(seat), table.boxes.get(seat)
    return absence is not None and len(absence.outcomes) > bool(box and box.stakes_settled)


def _cards_out(table: Table) -> tuple[int, ...]:
    return len(table.bank.cards), *(len(b.received) for b in table.boxes.values() if b.received)


def _by_round(glimpses: Sequence[Glimpse]) -> list[Round]:
    def discards(table: Table) -> int:
        return table.shoe.drawn - len(table.cards())

    rounds: list[Round] = [[glimpses[0]]]
    for before, glimpse in pairwise(glimpses):
        cleared = discards(glimpse.table) - discards(before.table) >= len(before.table.cards())
        if before.table.bank.cards and cleared:
            rounds.append([])
        rounds[-1].append(glimpse)
    return rounds


def _laid(seen: Round, book: Rulebook, is_first: bool) -> LaidRound:
    first, last = seen[0].table, seen[-1].table
    riding = {
        seat
        for each in seen
        for seat in each.table.boxes
        if not is_first and _rode_in(each.table, seat)
    }
    requests = [each.request for each in seen if each.request and not _is_a_late_bet(each)]
    boxes = [box for box in boxes_of(last, requests) if box.seat not in riding]
    if not boxes and not riding:  # the shoe was still being made up
        boxes = [ScriptedBox(seat, _least(last, book)) for seat in sorted(last.seated or [1])]
    cards = {seat: tuple(box.received) for seat, box in last.boxes.items()}
    cards[ev.BANK] = tuple(last.bank.cards)
    return LaidRound(tuple(boxes), first.pool, first.new_dealer, cards=cards)


def _is_a_late_bet(glimpse: Glimpse) -> bool:
    """A script has no words for one."""
    placing = isinstance(glimpse.request, ev.Bet | ev.BetBehind | ev.BetJackpot)
    return placing and glimpse.table.stage > Stage.BETS


def _least(table: Table, book: Rulebook) -> Decimal:
    return table.limits.min or book.chips[-1]


def _round_of_the_return(table: Table, book: Rulebook) -> Iterator[LaidRound]:
    """In a layout, a holder comes back by betting in the next round."""
    back = [seat for seat, absence in table.away.items() if absence.holder_back]
    if back and table.stage is Stage.SETTLE:
        names = (StepNames().of(ev.HandBack(seat, table.away[seat].chips)) for seat in back)
        boxes = (ScriptedBox(seat, _least(table, book)) for seat in back)
        yield LaidRound(tuple(boxes), ask=tuple(filter(None, names)))


def _ritual(seen: Round, book: Rulebook) -> ScriptedRitual | None:
    if not any(each.tick and each.table.shoe.ritual < Ritual.READY for each in seen):
        return None
    usual, shoe = usual_ritual(book), seen[-1].table.shoe
    cuts = []
    for each in seen:
        if isinstance(cut := each.request, ev.Cut):
            cuts.append(cut.depth)
            if not depth_objection(each.table, book.settings, cut.depth):
                break
    else:
        cuts += usual.cuts
    placed = shoe.marker and not marker_objection(seen[-1].table, book.settings, shoe.marker)
    marker = shoe.marker if shoe.marker and placed else usual.marker
    return ScriptedRitual(tuple(cuts), marker, frozenset(shoe.declined))


class _Players(Chance):
    """They ask for what they were seen to ask for, or for what their hands show that they did."""

    def __init__(self, rounds: list[Round], rng: Random, count: int) -> None:
        super().__init__(rng, range(1, count + 1))
        self._unsaid = {n: list(seen) for n, seen in enumerate(rounds, start=1)}
        self._ends = {n: seen[-1].table for n, seen in enumerate(rounds, start=1)}

    def request(self, rehearsal: Rehearsal, slot: Slot) -> Asked | None:
        box = rehearsal.table.boxes[slot.seat]
        if asked := self._seen(box, slot):
            return asked
        end = self._ends[slot.round].boxes.get(slot.seat) if slot.round in self._ends else None
        asked = _on_the_way_to(end, box, box.hands[slot.hand - 1]) if end else None
        return (
            asked if asked and allows(rehearsal, slot, asked) else super().request(rehearsal, slot)
        )

    def _seen(self, box: Box, slot: Slot) -> Asked | None:
        unsaid = self._unsaid.get(slot.round, [])
        for n, glimpse in enumerate(unsaid):
            then = glimpse.table.boxes.get(slot.seat)
            if not then or [h.cards for h in then.hands] != [h.cards for h in box.hands]:
                continue
            match request := glimpse.request:
                case ev.Conduct(slot.seat):
                    asked = Asked(request.act)
                case ev.Play(slot.seat, word, slot.hand, amount, None) if word != "even-money":
                    asked = Asked(word, amount)
                case _:
                    continue
            del unsaid[n]
            return asked
        return None


def _on_the_way_to(end: Box, box: Box, hand: Hand) -> Asked | None:
    # A split puts its new hand just after the one that was split; only later ones come between.
    births = [each.born_of_split for each in end.hands]
    if (coming := len(box.hands)) in births:
        parent = next(n for n in reversed(births[: births.index(coming)]) if n < coming)
        if parent == hand.born_of_split:
            return Asked("split")
    if hand.born_of_split not in births:
        return None
    goal = end.hands[births.index(hand.born_of_split)]
    stake, to_draw = goal.wagers[0], len(goal.cards) - len(hand.cards)
    if goal.said == "double" and to_draw <= 1:
        return Asked("double", None if stake.added == stake.opening else stake.added)
    if to_draw > 0 or (goal.wants_card and not to_draw):
        return Asked("hit")
    return Asked(goal.said) if goal.said in ("stand", "surrender") else None


def _ticked(layout: Layout, book: Rulebook, rounds: list[Round]) -> Layout:
    wanted = []
    for number, seen in enumerate(rounds, start=1):
        for each in (each for each in seen if each.tick):
            wanted.append((number, _likeness(each.table, each.request or _due_at(each, book))))
    rehearsal = Rehearsal(layout, book)
    for step in rehearsal.steps():
        like = step.round, _likeness(rehearsal.table, step.moment.event)
        if step.name and like in wanted:
            wanted.remove(like)
            layout = edits.with_tick(layout, step.round, step.name, ticked=True)
    return layout


def _due_at(glimpse: Glimpse, book: Rulebook) -> ev.Chore | None:
    chores = [step.chore for step in due(glimpse.table, book.settings)]
    about = (c for c in chores if isinstance(c, ev.Settle) and c.wager == glimpse.wager)
    return next(about, chores[0] if chores else None)


def _likeness(table: Table, event: ev.Event | None) -> object:
    """Without what chance decides."""
    if isinstance(event, ev.Deal):
        event = replace(event, card=None)
    elif isinstance(event, ev.Burn | ev.PlaceMarker):
        return type(event)
    return _cards_out(table), event

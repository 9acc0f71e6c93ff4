"""Play a layout as far as it goes, and find what it needs next."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from trainer.game import events as ev
from trainer.game.cards import DECK, Card
from trainer.game.rulebook import Rulebook
from trainer.game.rulings import Note
from trainer.game.table import Table
from trainer.play.builder import edits
from trainer.play.builder.layout import BURNED, LaidRound, Layout, Slot
from trainer.play.dealer import Moment
from trainer.play.referee import moments_of
from trainer.play.script import Script
from trainer.play.situation import Asked, BrokenScriptError, ScriptedRound, Situation
from trainer.play.step_names import StepNames

_NO_CARD_LEFT = Note("no-card-left")


class Step(Struct, frozen=True):
    round: int
    moment: Moment
    name: str | None  # None where it cannot be asked about
    slot: Slot | None  # where its card or request can be changed


class Halt(Struct, frozen=True):
    """Why play goes no further: a slot to fill, something impossible, or both."""

    round: int
    slot: Slot | None = None
    trouble: Note | None = None
    seat: int | None = None


class Supply(Protocol):
    """Fills a slot that the layout leaves open, or declines to."""

    def card(self, rehearsal: "Rehearsal", slot: Slot) -> Card | None: ...

    def request(self, rehearsal: "Rehearsal", slot: Slot) -> Asked | None: ...


class _HaltError(Exception):
    def __init__(self, halt: Halt) -> None:
        self.halt = halt


class Rehearsal(Script):
    """Cards and requests that play does not come to are left unused, and are no fault."""

    def __init__(self, layout: Layout, book: Rulebook, supply: Supply | None = None) -> None:
        limits = layout.limits_under(book)
        self.layout, self.book, self.table = layout, book, Table(limits)
        self.halt: Halt | None = None
        self._situation = Situation(book, limits, (), layout.rounds, layout.ritual)
        super().__init__(self._situation, self.table)
        self._shoe: list[Card] = []
        self._copies: Counter[Card] = Counter()
        self._laid = Counter(c for r in layout.rounds for cards in r.cards.values() for c in cards)
        self._used: Counter[tuple[str, int, int]] = Counter()
        self._slot: Slot | None = None
        self._supply = supply

    def steps(self) -> Iterator[Step]:
        """Each comes before it takes effect on `table`. Afterwards, see `halt`."""
        try:
            for number, laid in enumerate(self.layout.rounds, start=1):
                yield from self._steps_of(number, laid)
        except _HaltError as stopped:
            self.halt = stopped.halt
        except BrokenScriptError as broken:
            self.halt = Halt(self.round_number, None, broken.cause, broken.seat)

    def _steps_of(self, number: int, laid: LaidRound) -> Iterator[Step]:
        names = StepNames()
        for moment in moments_of(self._situation, self.table, self, laid):
            if names.is_asked_again(event := moment.event):
                continue
            if isinstance(event, ev.Settle) and event.amount is None:
                raise self.broken("pool-is-missing", event.seat)
            slot, self._slot = self._slot, None
            yield Step(number, moment, names.of(event), slot)

    def run(self) -> "Rehearsal":
        for _ in self.steps():
            pass
        return self

    def cards_left(self) -> list[Card]:
        """Those of which the layout has not taken every copy."""
        return [card for card in DECK if self._laid[card] < self._rules.decks]

    def as_situation(self) -> Situation:
        """What has been played, as a script that the referee plays alike."""
        rounds = (self._as_played(n, laid) for n, laid in enumerate(self.layout.rounds, start=1))
        return replace(self._situation, shoe=tuple(self._shoe), rounds=tuple(rounds))

    def _as_played(self, number: int, laid: LaidRound) -> ScriptedRound:
        boxes = (
            replace(box, plays=box.plays[: self._used["request", number, box.seat]])
            for box in laid.boxes
        )
        return ScriptedRound(tuple(boxes), laid.pool, laid.new_dealer, laid.ask)

    def _next_slot(self, kind: Literal["card", "request"], seat: int, hand: int) -> Slot:
        number = self.round_number
        return Slot(kind, number, seat, self._used[kind, number, seat], hand)

    def card(self, to: ev.Deal | None) -> Card:
        slot = self._next_slot("card", to.seat if to else BURNED, to.hand if to else 1)
        laid = self.layout.rounds[slot.round - 1].cards.get(slot.seat, ())
        card = laid[slot.index] if slot.index < len(laid) else None
        if to is None and (card is None or self._laid[card] > self._rules.decks):
            card = self._any_to_burn(slot, card)
        if card is None and self._supply and (card := self._supply.card(self, slot)):
            self.layout = edits.with_card(self.layout, slot, card)
            self._laid[card] += 1
        if card is None:
            raise _HaltError(Halt(slot.round, slot, None if self.cards_left() else _NO_CARD_LEFT))
        if self._copies[card] == self._rules.decks:
            surplus = Note("one-copy-too-many", {"card": card, "decks": self._rules.decks})
            raise _HaltError(Halt(slot.round, slot, surplus))
        self._copies[card] += 1
        self._used["card", slot.round, slot.seat] += 1
        self._shoe.append(card)
        self._slot = slot if to else None
        return card

    def _any_to_burn(self, slot: Slot, instead_of: Card | None) -> Card:
        """Nobody sees it, so it gives way to any card that is wanted on the table."""
        if instead_of:
            self._laid[instead_of] -= 1
        if not (left := self.cards_left()):
            raise _HaltError(Halt(slot.round, None, _NO_CARD_LEFT))
        self._laid[left[0]] += 1
        return left[0]

    def _answer(self, ask: ev.Ask) -> ev.Request:
        slot = self._next_slot("request", ask.seat, ask.hand)
        if not self._words.get(ask.seat):
            asked = self._supply.request(self, slot) if self._supply else None
            if asked is None:
                raise _HaltError(Halt(slot.round, slot))
            self.layout = edits.with_request(self.layout, slot, asked)
            self._words[ask.seat].append(asked)
        self._used["request", slot.round, slot.seat] += 1
        self._slot = slot
        return super()._answer(ask)


def lost_ticks(layout: Layout, book: Rulebook) -> list[tuple[int, str]]:
    """Those of rounds that are played to the end, and have no such step. The others may yet."""
    rehearsal = Rehearsal(layout, book)
    found = {(step.round, step.name) for step in rehearsal.steps()} if layout.ticks else set()
    played = layout.rounds[: rehearsal.halt.round - 1] if rehearsal.halt else layout.rounds
    ticks = ((number, name) for number, laid in enumerate(played, start=1) for name in laid.ask)
    return [tick for tick in ticks if tick not in found]

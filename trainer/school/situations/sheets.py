"""A situation as the builder shows it, a round at a time."""

from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from trainer.game import events as ev
from trainer.game.rulebook import Rulebook
from trainer.play.builder.layout import LaidRound
from trainer.play.builder.rehearsal import Halt, Rehearsal, Step, lost_ticks
from trainer.questions.scene import Scene, scene_of
from trainer.school import School
from trainer.school.situations import shelf
from trainer.school.situations.asking import is_ticked, weighed_steps
from trainer.school.situations.readiness import state_of
from trainer.store import situations
from trainer.store.situations import Stored


class Line(Struct, frozen=True):
    step: Step
    rests_on: tuple[str, ...]
    ticked: bool

    @property
    def is_a_request(self) -> bool:
        return isinstance(self.step.moment.event, ev.Request)


class Sheet(Struct, frozen=True):
    stored: Stored
    book: Rulebook
    number: int  # of the round in view
    scene: Scene  # as far as that round has got
    lines: list[Line]
    halt: Halt | None  # in this round or a later one
    away: frozenset[int]  # the seats whose chips were left from the round before
    ticks_reached: int
    ticks_unscored: int
    ticks_lost: int  # since the house changed its rules
    can_undo: bool

    @property
    def laid(self) -> LaidRound:
        return self.stored.layout.rounds[self.number - 1]

    @property
    def halt_here(self) -> Halt | None:
        return self.halt if self.halt and self.halt.round == self.number else None

    @property
    def last_reached(self) -> int:
        return self.halt.round if self.halt else len(self.stored.layout.rounds)

    @property
    def can_be_asked(self) -> bool:
        return state_of(self.stored, self.halt, self.ticks_reached) == "ready"

    @property
    def is_dealt(self) -> bool:
        return bool(self.scene.bank)

    @property
    def insurance_is_on_offer(self) -> bool:
        chores = [line.step.moment.event for line in self.lines if not line.is_a_request]
        return any(isinstance(chore, ev.OfferInsurance) for chore in chores[-2:])

    def refusals(self, seat: int | None) -> list[Line]:
        """Those of a seat or, with none, those since the dealer last did anything."""
        if seat:
            lines = [e for e in self.lines if getattr(e.step.moment.event, "seat", None) == seat]
        else:
            lines = list(takewhile(lambda line: line.is_a_request, reversed(self.lines)))[::-1]
        return [line for line in lines if line.step.moment.refusal]


def sheet(school: School, situation_id: int, number: int | None) -> Sheet:
    """Without a number, or with one that play does not reach, the last round that it does."""
    with school.db.reading() as db:
        stored, kept = shelf.held(db, situation_id), situations.last_kept(db, situation_id)
    book, layout = school.book(stored.house), stored.layout
    halt = Rehearsal(layout, book).run().halt
    last = halt.round if halt else len(layout.rounds)
    number = number if number and 0 < number < last else last

    rehearsal, scene, away = Rehearsal(layout, book), None, frozenset[int]()
    lines, ticked = [], []
    for step, rests_on in weighed_steps(
        rehearsal, lambda step: step.round == number or is_ticked(rehearsal, step)
    ):
        line = Line(step, rests_on, is_ticked(rehearsal, step))
        if step.round == number:
            lines.append(line)
        if line.ticked:
            ticked.append(line)
        if isinstance(step.moment.event, ev.Clear) and step.round == number:
            scene = _scene(rehearsal)
        elif isinstance(step.moment.event, ev.Clear) and step.round == number - 1:
            away = frozenset(rehearsal.table.away)
    if scene is None:  # the round is under way, or nobody was dealt to
        scene = _scene(Rehearsal(replace(layout, rounds=layout.rounds[:number]), book).run())
    unscored = sum(bool(line.rests_on) for line in ticked)
    ticks = len(ticked), unscored, len(lost_ticks(layout, book))
    return Sheet(stored, book, number, scene, lines, halt, away, *ticks, kept is not None)


def _scene(rehearsal: Rehearsal) -> Scene:
    scene = scene_of(rehearsal.table, rehearsal.book.settings.seats)
    slot = rehearsal.halt.slot if rehearsal.halt else None
    box = slot and rehearsal.table.boxes.get(slot.seat)
    if slot and box and box.hands[1:]:  # split hands are too small to read at their seat
        return replace(scene, beside=slot.seat, focus_hand=slot.hand)
    return scene

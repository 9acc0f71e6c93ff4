"""Whether an exam can ask a situation, under its house's rules of today."""

from typing import Literal

from msgspec import Struct

from trainer.game.rulebook import Rulebook
from trainer.play.builder.rehearsal import Halt, Rehearsal
from trainer.school import School
from trainer.school.situations import shelf
from trainer.school.situations.asking import is_ticked
from trainer.store.situations import Stored

State = Literal["ready", "unfinished", "no-ticks", "ticks-lost"]


class Entry(Struct, frozen=True):
    stored: Stored
    book: Rulebook
    state: State


def state_of(stored: Stored, halt: Halt | None, ticks_reached: int) -> State:
    if halt:
        return "unfinished"
    if ticks_reached < stored.layout.ticks:
        return "ticks-lost"
    return "ready" if ticks_reached else "no-ticks"


def entries(school: School, retired: bool = False) -> list[Entry]:
    found = []
    for stored in shelf.listed(school, retired):
        book = school.book(stored.house)
        rehearsal = Rehearsal(stored.layout, book)
        reached = sum(is_ticked(rehearsal, step) for step in rehearsal.steps())
        found.append(Entry(stored, book, state_of(stored, rehearsal.halt, reached)))
    return found

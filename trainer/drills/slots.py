"""A place on an exam paper: the kind of question that everybody gets there."""

from typing import Any

from msgspec import Struct

from trainer.drills.alone import Asked
from trainer.game.rulings import Note


class Slot(Struct, frozen=True, omit_defaults=True):
    skill: str
    clause: str
    rests_on: tuple[str, ...] = ()  # empty where the question is scored
    case: str = ""  # empty where any of the drill's cases will do
    shape: str = ""  # what is told and asked, what is to be done, and why
    # Seeds known to give such a question, so that a rare kind takes no longer than a common one.
    seeds: tuple[int, ...] = ()
    change: str | None = None  # in a quiz on what changed: the difference that it is about


def slot_of(question: Asked, case: str) -> Slot:
    told = [said.code for said in question.story if isinstance(said, Note)]
    shape = (*told, _code(question.prompt), question.accepted[0].verb, _code(question.why))
    return Slot(question.skill, question.clause, question.rests_on, case, " ".join(shape))


def _code(said: Any) -> str:
    return said.code if isinstance(said, Note) else type(said).__name__

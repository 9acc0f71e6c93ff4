"""A place on an exam paper: the kind of question that everybody gets there."""

from msgspec import Struct

from trainer.drills.sets.standalone import Asked
from trainer.game.rulings import Note
from trainer.questions.question import Unworded

SEED_BITS = 24


class Slot(Struct, frozen=True, omit_defaults=True):
    skill: str
    clause: str
    rests_on: tuple[str, ...] = ()  # empty where the question is scored
    case: str = ""  # empty where any of the drill's cases will do
    shape: str = ""  # what is told and asked, what is to be done, and why
    # Seeds known to give such a question, so that a rare kind takes no longer than a common one.
    seeds: tuple[int, ...] = ()
    change: str | None = None  # in a quiz on what changed: the difference that it is about


def slot_of(question: Asked, case: str, change: str | None = None) -> Slot:
    told = [said.code for said in question.story if isinstance(said, Note)]
    shape = (*told, _code(question.prompt), question.accepted[0].verb, _code(question.why))
    skill, clause = question.skill, question.clause
    return Slot(skill, clause, question.rests_on, case, " ".join(shape), change=change)


def _code(said: Unworded) -> str:
    return said.code if isinstance(said, Note) else type(said).__name__

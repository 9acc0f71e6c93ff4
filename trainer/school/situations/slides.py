"""A situation as a class sees it, a step at a time."""

from msgspec import Struct

from trainer.game.rulebook import Rulebook, Text
from trainer.play.builder.rehearsal import Rehearsal
from trainer.questions.question import Action, Question
from trainer.school import NotFoundError, School
from trainer.school.situations import shelf
from trainer.school.situations.asking import is_ticked, posed_steps, with_note
from trainer.store.situations import Stored


class Slide(Struct, frozen=True):
    stored: Stored
    book: Rulebook
    every_step: bool
    number: int
    of: int
    round: int
    question: Question[Text] | None  # None where the situation has no step to show

    @property
    def others(self) -> tuple[Action, ...]:
        """The next few answers that are right too."""
        return self.question.accepted[1:4] if self.question else ()


def slide(school: School, situation_id: int, number: int, every_step: bool) -> Slide:
    """Of the ticked steps; of them all if that is asked for, or if none is ticked."""
    stored = shelf.one(school, situation_id)
    book = school.book(stored.house)
    rehearsal = Rehearsal(stored.layout, book)
    askable = [step for step in rehearsal.steps() if step.name]
    ticked = [step for step in askable if is_ticked(rehearsal, step)]
    shown = askable if every_step or not ticked else ticked
    if not shown:
        return Slide(stored, book, True, 0, 0, 0, None)
    if not 0 < number <= len(shown):
        raise NotFoundError
    wanted = shown[number - 1]
    posed = posed_steps(Rehearsal(stored.layout, book), lambda step: step == wanted)
    question = next(question for _, question in posed if question)
    if wanted in ticked or number == len(shown):
        question = with_note(question, stored.note)
    return Slide(stored, book, shown is askable, number, len(shown), wanted.round, question)

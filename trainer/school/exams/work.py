"""What a trainee has put on an attempt's paper, gathered from where each part is stored."""

from msgspec import Struct
from sqlalchemy import Connection

from trainer.exams.paper import Entry, Paper, Place
from trainer.questions.written import Given
from trainer.shift.state import restored
from trainer.store import answers, attempts, exam_answers, shifts
from trainer.store.answers import Item
from trainer.store.attempts import Attempt


class Work(Struct, frozen=True):
    """A paper, and all that the trainee has put on it."""

    paper: Paper
    written: dict[int, Given]
    questions: list[Item]
    steps: list[Item]  # of the rounds, those that have a mark
    round_in_play: int | None  # none once all are dealt

    def is_answered(self, entry: Entry) -> bool:
        if entry.place == "written":
            return bool(self.written.get(entry.number))
        if entry.place == "questions":
            return self.questions[entry.number - 1].answer is not None
        return self.round_in_play is None or entry.number < self.round_in_play

    def items_for(self, entry: Entry) -> list[Item]:
        """Its question at the table, or its round's steps."""
        if entry.place == "rounds":
            return [step for step in self.steps if step.episode == entry.number]
        return [self.questions[entry.number - 1]] if entry.place == "questions" else []

    def answered_at(self, place: Place) -> int:
        return sum(self.is_answered(entry) for entry in self.paper if entry.place == place)

    @property
    def unanswered(self) -> int:
        return sum(not self.is_answered(entry) for entry in self.paper)


def work_of(db: Connection, attempt: Attempt) -> Work:
    def items(sitting_id: int | None) -> list[Item]:
        return answers.every_item(db, sitting_id) if sitting_id else []

    table = shifts.load(db, attempt.rounds_id) if attempt.rounds_id else None
    shift = restored(table.state) if table else None
    return Work(
        attempts.paper_of(db, attempt.id),
        {n: tuple(sent.given) for n, sent in exam_answers.written(db, attempt.id).items()},
        items(attempt.questions_id),
        [step for step in items(attempt.rounds_id) if step.answer],
        shift.round if shift and not shift.over else None,
    )

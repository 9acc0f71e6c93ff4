"""One published version of an exam, with all that it needs to draw a paper. It never changes."""

from msgspec import Struct

from trainer.drills.sets.slots import Slot
from trainer.exams.draft import Draft, Part, Scripted
from trainer.game.rulebook import Text
from trainer.questions.question import Question
from trainer.questions.written import Written


class Banked(Struct, frozen=True):
    id: int
    author_id: int
    question: Written


class Section(Struct, frozen=True, omit_defaults=True):
    part: Part
    title: Text | None = None  # of a situation
    author_id: int | None = None
    pool: tuple[Banked, ...] = ()
    steps: tuple[Question[Text], ...] = ()
    slots: tuple[Slot, ...] = ()

    @property
    def length(self) -> int:
        return len(self.steps) if isinstance(self.part, Scripted) else self.part.count

    @property
    def unscored(self) -> list[Question[Text] | Slot]:
        return [*(q for q in self.steps if q.rests_on), *(s for s in self.slots if s.rests_on)]

    @property
    def points(self) -> int:
        return (self.length - len(self.unscored)) * self.part.weight


class Edition(Struct, frozen=True):
    draft: Draft
    book_version_id: int
    sections: tuple[Section, ...]

    @property
    def length(self) -> int:
        return sum(section.length for section in self.sections)

    @property
    def points(self) -> int:
        return sum(section.points for section in self.sections)

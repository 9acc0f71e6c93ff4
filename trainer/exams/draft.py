"""An exam as its author edits it. A quiz is the same thing, with gentler terms."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from trainer.game.rulebook import Text
from trainer.questions.written.model import either

MOST_PARTS = 100
MOST_QUESTIONS = 200
MOST_IN_A_PART = 50
MOST_ROUNDS = 10
MOST_WEIGHT = 100
Reveal = Literal["after-closing", "after-each", "never"]


class BasePart(Struct, frozen=True, tag=True, kw_only=True):
    count: int = 1
    weight: int = 1  # of each of its questions
    must_pass: bool = False  # each of them


class Fixed(BasePart, frozen=True):
    question_id: int


class FromTag(BasePart, frozen=True):
    label: str


class Scripted(BasePart, frozen=True):
    situation_id: int


class FromDrill(BasePart, frozen=True):
    skill: str


class Changes(BasePart, frozen=True):
    old_version_id: int


class Audition(BasePart, frozen=True):
    """Each round is one question, and is right if it is finished with no scored mistake."""

    players: int = 3


Part = Fixed | FromTag | Scripted | FromDrill | Changes | Audition


class Draft(Struct, frozen=True, kw_only=True):
    title: Text  # either language may be empty
    house: str
    parts: tuple[Part, ...] = ()
    pass_percent: int = 90
    minutes: int | None = None
    opens_at: datetime | None = None
    closes_at: datetime | None = None
    attempts: int | None = 1
    reveal: Reveal = "after-closing"
    open_book: bool = False
    assignees_only: bool = False

    @property
    def name(self) -> Text:
        return either(self.title.en, self.title.es)


def _subject(part: Part) -> Part:
    bare = replace(part, count=1, weight=1, must_pass=False)
    return Audition() if isinstance(part, Audition) else bare


def with_parts(draft: Draft, added: Iterable[Part], removed: Part | None) -> Draft:
    """An exam has each subject once."""
    parts: dict[Part, Part] = {}
    for part in (*draft.parts, *added):
        parts.setdefault(_subject(part), part)
    if removed:
        parts.pop(_subject(removed), None)
    return replace(draft, parts=tuple(parts.values()))

"""What came of reading a file of questions, line by line."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from trainer.files.faults import Words, fault
from trainer.files.questions.checks import UnfitError, checked, read_tags
from trainer.questions.folding import plain
from trainer.questions.written import Written
from trainer.questions.written.model import FULL
from trainer.words.language import later

MAX_QUESTIONS = 5000
_ABOUT_THE_OTHERS = re.compile(
    r"\b(?:(?:all|none|both|neither) of (?:the above|these)"
    r"|(?:todas|todos|ninguna|ninguno|ambas)(?: de)? l[ao]s (?:\w+ )?anteriores)\b"
)
_BY_LETTER = re.compile(r"(?:both |solo |only )?[a-e]\)?(?:, [a-e]\)?)* (?:and|y) [a-e]\b")


class LeftOutError(UnfitError):
    """Sound in its own format, but of a kind that there is no place for here."""


class Found(NamedTuple):
    line: int
    question: Written
    tags: tuple[str, ...]
    notes: tuple[Words, ...]


class Problem(NamedTuple):
    line: int
    cause: Words
    left_out: bool = False


class Reading:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.found: list[Found] = []
        self.problems: list[Problem] = []

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """A question that fails in here is listed, and the reading goes on."""
        try:
            yield
        except UnfitError as error:
            self.fail(line, error.words, isinstance(error, LeftOutError))

    def fail(self, line: int, cause: Words, left_out: bool = False) -> None:
        self._make_room()
        self.problems.append(Problem(line, cause, left_out))

    def add(
        self,
        line: int,
        question: Written,
        tags: Iterable[str] = (),
        notes: Iterable[Words] = (),
        *,
        order_stated: bool = False,
    ) -> None:
        self._make_room()
        question, notes = checked(question), list(notes)
        if question.kind in ("single", "multiple") and not order_stated and _refers(question):
            question = replace(question, keep_order=True)
            notes.append((later("One answer speaks of the others, so their order is kept."), {}))
        if question.kind == "single" and sum(each.worth == FULL for each in question.options) > 1:
            notes.append((later("Only one may be chosen, and any of these is right."), {}))
        self.found.append(Found(line, question, read_tags(tags), tuple(notes)))

    def _make_room(self) -> None:
        if len(self.found) + len(self.problems) >= MAX_QUESTIONS:
            message = later("There are over %(n)s questions. Split the file.")
            raise fault(self.path, None, message, n=MAX_QUESTIONS)


def _refers(question: Written) -> bool:
    texts = {plain(words) for each in question.options for words in (each.text.en, each.text.es)}
    return any(_ABOUT_THE_OTHERS.search(text) or _BY_LETTER.match(text) for text in texts)

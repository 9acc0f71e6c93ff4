"""From the marks on a paper's questions to a score, in exact fractions."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from msgspec import Struct

from trainer.exams.paper import Entry, Paper
from trainer.questions.written import Written


class Corrections(Struct, frozen=True, omit_defaults=True):
    """What regrades have changed of how a paper was issued."""

    book_version_id: int | None = None
    keys: dict[str, Written] = {}  # later revisions of written questions, by source
    voided: frozenset[str] = frozenset()


class Mark(Struct, frozen=True, omit_defaults=True):
    share: str = "0"  # a fraction, such as 1/2
    scored: bool = True
    answered: bool = True

    @property
    def credit(self) -> Fraction:
        return Fraction(self.share)

    def earned(self, weight: int) -> Decimal:
        return Decimal(int(self.credit * weight * 100)) / 100


class Score(Struct, frozen=True):
    hundredths: int  # of a percent, rounded down so that a fail never shows the pass mark
    passed: bool
    missed_must_pass: bool


def points(paper: Paper, marks: Sequence[Mark]) -> tuple[Fraction, int]:
    """Earned, and possible."""
    scored = _scored(paper, marks)
    earned = sum((entry.weight * mark.credit for entry, mark in scored), Fraction(0))
    return earned, sum(entry.weight for entry, _ in scored)


def score(paper: Paper, marks: Sequence[Mark], pass_percent: int) -> Score | None:
    """None where no question is scored."""
    earned, possible = points(paper, marks)
    if not possible:
        return None
    percent = earned * 100 / possible
    missed = any(entry.must_pass and mark.credit < 1 for entry, mark in _scored(paper, marks))
    return Score(int(percent * 100), percent >= pass_percent and not missed, missed)


def _scored(paper: Paper, marks: Sequence[Mark]) -> list[tuple[Entry, Mark]]:
    return [(entry, mark) for entry, mark in zip(paper, marks, strict=True) if mark.scored]

"""Which questions a change of rules touches."""

from collections.abc import Iterable

from msgspec import Struct

from trainer.game.clauses import Clause
from trainer.game.rulebook import Rulebook, Text
from trainer.questions.question import Action, Question
from trainer.shift.reasking import key_under


class Rekeyed(Struct, frozen=True):
    question: Question[Text]
    accepted: tuple[Action, ...] | None  # None where the new rules never come to this point


def rekeyed(questions: Iterable[Question[Text]], new: Rulebook) -> list[Rekeyed]:
    keys = ((question, key_under(question, new)) for question in questions)
    return [
        Rekeyed(question, key.accepted if key else None)
        for question, key in keys
        if key is None or set(key.accepted) != set(question.accepted)
    ]


def changed_clauses(old: Rulebook, new: Rulebook) -> set[str]:
    """Those whose rule differs, and not merely their wording."""
    return {each for each in {*old.clauses, *new.clauses} if _rule(old, each) != _rule(new, each)}


def _rule(book: Rulebook, clause: str) -> object:
    if clause not in book.clauses:
        return None
    names = (name for line in book.clauses[clause].lines for name in line.settings)
    figures = {
        Clause.LIMITS: (book.limits.min, book.limits.max),
        Clause.CHIPS: book.chips,
        Clause.ODD_AMOUNTS: book.limits.chip,
        Clause.JACKPOT: book.settings.jackpot and book.limits.jackpot_stake,
    }
    return {name: getattr(book.settings, name) for name in names}, figures.get(Clause(clause))

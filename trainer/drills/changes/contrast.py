"""One question under two rulebooks."""

from typing import Any

from msgspec.structs import replace

from trainer.drills.kit import facts
from trainer.game.rulebook import Rulebook
from trainer.questions.question import Action, Question

Answers = tuple[Action, ...]  # equally right; empty in a house that never meets the situation
LIMIT = "limits."  # with a field of `Limits`, it names a limit as if it were a setting
# These make a question moot for an exam, but here the other house's refusal is the very point.
_REFUSED_THERE = {"seat", "out-of-turn", "no-remedy"}


def value_of(book: Rulebook, name: str) -> object:
    limit = name.removeprefix(LIMIT)
    return getattr(book.settings, name) if limit == name else getattr(book.limits, limit)


def but_for(book: Rulebook, name: str, value: object) -> Rulebook:
    """The rulebook with one other value, and one reading of each rule."""
    if name.startswith(LIMIT):
        book = replace(book, limits=replace(book.limits, **{name.removeprefix(LIMIT): value}))
    else:
        book = replace(book, settings=replace(book.settings, **{name: value}))
    return one_reading(book)


def one_reading(book: Rulebook) -> Rulebook:
    """Without the answers that are let pass while an assumption stands against the letter."""
    return replace(book, letter=book.settings, basis=dict.fromkeys(book.basis, "stated"))


def answers_in(book: Rulebook, question: Question[Any], name: str) -> Answers:
    """The right answers in that house. The table keeps its limits, unless `name` is a limit."""
    assert question.facts
    kept = facts.opened(question.facts)
    if name.startswith(LIMIT):
        kept.table.limits = book.limits
    if name.startswith((LIMIT, "remedy_")) or name in ("seats", "split_order"):
        kept = replace(kept, odd_already=kept.odd_already | _REFUSED_THERE)
    key = kept.key(book)
    key = key and key.within(question.controls)
    return like_the_first(key.accepted) if key else ()


def like_the_first(accepted: Answers) -> Answers:
    """Without those that go straight on to the next step."""
    return tuple(each for each in accepted if each.verb == accepted[0].verb)

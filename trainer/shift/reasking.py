"""Ask any stored question again under another rulebook: a drill's, or a step at the table."""

from typing import Any

from msgspec import Struct

from trainer.drills.kit import answer_keys
from trainer.drills.kit.query import Key
from trainer.game.rulebook import Rulebook
from trainer.game.settings import Settings
from trainer.questions.grading import can_give, fits
from trainer.questions.question import Action, Facts, Question
from trainer.shift import facts
from trainer.shift.answer_keys import judged, open_key
from trainer.shift.expectations import expected, layers

__all__ = ["Key", "Verdict", "calls_for", "key_under", "verdict_under"]


class Verdict(Struct, frozen=True):
    correct: bool
    assumed: bool


def key_under(question: Question[Any], book: Rulebook) -> Key | None:
    """None where the question keeps no facts, or is moot in that house."""
    if question.facts is None or question.facts.of == "drill":
        return answer_keys.key_under(question, book)
    if (kept := _standing(question, book)) is None:
        return None
    if question.facts.of == "quiz-step":
        key = open_key(kept.shift, book)
    elif kept.given is None:
        key = Key((expected(kept.shift, book.settings)[0].action,), ())
    elif judgement := judged(kept.shift, book, kept.given):
        key = judgement.key
    else:
        return None
    return answer_keys.within_the_controls(key, question)


def verdict_under(question: Question[Any], given: Action, book: Rulebook) -> Verdict | None:
    """Also None for a word that would change nothing at that house's practice table.

    A step at the practice table is assumed if another reading would change this very verdict; any
    other question, if its key rests on an assumption.
    """
    if question.facts is None or question.facts.of != "step":
        if (key := key_under(question, book)) is None:
            return None
        return Verdict(any(fits(each, given) for each in key.accepted), bool(key.rests_on))
    kept = _standing(question, book)
    judgement = kept and judged(kept.shift, book, given)
    if not judgement or not can_give(question.controls, judgement.right.action):
        return None
    return Verdict(judgement.match is not None, bool(judgement.key.rests_on))


def calls_for(step: Facts, rules: Settings) -> set[Action]:
    """All that is right at a step at the table: a quick look, blind to whether it is moot."""
    return {each.action for _, right in layers(facts.opened(step).shift, rules) for each in right}


def _standing(question: Question[Any], book: Rulebook) -> facts.Kept | None:
    """The moment, unless that house would never come to it or has nothing to do in it."""
    assert question.facts
    kept = facts.opened(question.facts)
    is_moot = not kept.odd_already.issuperset(facts.oddities(kept.shift, book.settings))
    return None if is_moot or not expected(kept.shift, book.settings) else kept

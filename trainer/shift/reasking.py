"""Ask any stored question again under another rulebook: a drill's, or a step at the table."""

from typing import Any

from msgspec import Struct

from trainer.drills.kit import facts as drill_facts
from trainer.drills.kit.query import Key
from trainer.game.rulebook import Rulebook
from trainer.game.settings import Settings
from trainer.questions.grading import can_give, fits
from trainer.questions.question import Action, Facts, Question
from trainer.shift import facts
from trainer.shift.answer_keys import judged, open_key
from trainer.shift.expectations import expected, layers


class Verdict(Struct, frozen=True):
    correct: bool
    assumed: bool


def key_under(question: Question[Any], book: Rulebook) -> Key | None:
    """None where the question keeps no facts, or is moot in that house.

    The table keeps its own limits and chips, as they are on its sign.
    """
    if question.facts is None:
        return None
    if question.facts.of == "drill":
        key = drill_facts.opened(question.facts).key(book)
    else:
        key = _key_at_the_table(question.facts, book)
    return key and key.within(question.controls)


def _key_at_the_table(step: Facts, book: Rulebook) -> Key | None:
    if (kept := _standing(step, book)) is None:
        return None
    if step.of == "quiz-step":
        return open_key(kept.shift, book)
    if kept.given is None:
        return Key((expected(kept.shift, book.settings)[0].action,), ())
    judgement = judged(kept.shift, book, kept.given)
    return judgement.key if judgement else None


def verdict_under(question: Question[Any], given: Action, book: Rulebook) -> Verdict | None:
    """Also None for a word that would change nothing at that house's practice table.

    A step at the practice table is assumed if another reading would change this very verdict; any
    other question, if its key rests on an assumption.
    """
    if question.facts is None or question.facts.of != "step":
        if (key := key_under(question, book)) is None:
            return None
        return Verdict(any(fits(each, given) for each in key.accepted), bool(key.rests_on))
    kept = _standing(question.facts, book)
    judgement = kept and judged(kept.shift, book, given)
    if not judgement or not can_give(question.controls, judgement.right.action):
        return None
    return Verdict(judgement.match is not None, bool(judgement.key.rests_on))


def calls_for(step: Facts, rules: Settings) -> set[Action]:
    """All that is right at a step at the table: a quick look, blind to whether it is moot."""
    return {each.action for _, right in layers(facts.opened(step).shift, rules) for each in right}


def _standing(step: Facts, book: Rulebook) -> facts.Kept | None:
    """The moment, unless that house would never come to it or has nothing to do in it."""
    kept = facts.opened(step)
    is_moot = not kept.odd_already.issuperset(facts.oddities(kept.shift, book.settings))
    return None if is_moot or not expected(kept.shift, book.settings) else kept

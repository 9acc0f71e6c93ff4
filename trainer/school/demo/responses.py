"""How a simulated trainee answers."""

from decimal import Decimal
from random import Random

from msgspec import Struct

from trainer.drills.changes.contrast import like_the_first
from trainer.game.money import exact
from trainer.game.rulebook import Rulebook, Text
from trainer.questions.grading import is_right
from trainer.questions.question import Action, Control, Question
from trainer.school.diagnosis.occasions import parts_ways
from trainer.shift.reasking import key_under

_CONFUSED = ({"accept", "refuse"}, {"draw", "stand"}, {"pay", "take", "push"})


def simulated_response(question: Question[Text], rng: Random, slip: bool) -> dict[str, str]:
    """The right response or, on a slip, whatever the controls happen to give."""
    usable = [Action(each.verb) for each in question.controls if _is_usable(each)]
    return _response(question, rng.choice(usable) if slip else question.accepted[0], rng)


def _is_usable(control: Control) -> bool:
    return all(field.options or field.kind == "amount" for field in control.fields)


class Learner(Struct, frozen=True):
    slips: float = 0
    believes: Rulebook | None = None
    habit: float = 0.85  # how often they act on the belief, where it matters

    def respond(self, question: Question[Text], rng: Random) -> dict[str, str]:
        if rng.random() < self.slips:
            return _response(question, _near_miss(question, rng), rng)
        chosen = question.accepted[0]
        if self.believes and rng.random() < self.habit and parts_ways(question, self.believes):
            key = key_under(question, self.believes)
            chosen = rng.choice(like_the_first(key.accepted)) if key else chosen
        return _response(question, chosen, rng)


def _response(question: Question[Text], chosen: Action, rng: Random) -> dict[str, str]:
    control = next(each for each in question.controls if each.verb == chosen.verb)
    left_open = {field.name: rng.choice(field.options or ("100",)) for field in control.fields}
    return {"verb": chosen.verb, **left_open, **dict(chosen.values)}


def _near_miss(question: Question[Text], rng: Random) -> Action:
    """A wrong answer such as a person gives: the opposite step, or the right one a little off."""
    right = question.accepted[0]
    control = next(each for each in question.controls if each.verb == right.verb)
    values = dict(right.values)
    near = [
        Action(right.verb, tuple({**values, field.name: other}.items()))
        for field in control.fields
        if field.name in values
        for other in field.options or _amounts_near(Decimal(values[field.name]))
    ]
    others = [each.verb for each in question.controls if _is_usable(each) and each != control]
    opposite = [verb for verb in others if any({verb, right.verb} <= kin for kin in _CONFUSED)]
    for kind in ([*near, *map(Action, opposite)], [*map(Action, others)]):
        if wrong := [each for each in kind if not is_right(question, each)]:
            return rng.choice(wrong)
    return right


def _amounts_near(amount: Decimal) -> list[str]:
    near = amount * 2, amount * 3 / 2, amount * 2 / 3, amount / 2, amount + 5
    return [exact(each) for each in near]

"""How a simulated trainee answers."""

from random import Random

from trainer.game.rulebook import Text
from trainer.questions.question import Question


def simulated_response(question: Question[Text], rng: Random, slip: bool) -> dict[str, str]:
    """The right response or, on a slip, whatever the controls happen to give."""
    right = question.accepted[0]
    controls = [each for each in question.controls if slip or each.verb == right.verb]
    control = rng.choice(
        [c for c in controls if all(f.options or f.kind == "amount" for f in c.fields)]
    )
    response = {field.name: rng.choice(field.options or ("100",)) for field in control.fields}
    return {"verb": control.verb, **response, **({} if slip else dict(right.values))}

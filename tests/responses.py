"""Right and wrong responses to a question, as the browser would post them."""

from itertools import product

from trainer.questions.grading import is_right, read_response
from trainer.words.amounts import read_amount


def every_response(question):
    for control in question.controls:
        names = [field.name for field in control.fields]
        for values in product(
            *(("7", "9") if field.kind == "amount" else field.options for field in control.fields)
        ):
            yield {"verb": control.verb, **dict(zip(names, values, strict=True))}


def passes(question, response):
    return is_right(question, read_response(question.controls, response, read_amount))


def right_response(question):
    accepted = question.accepted[0]
    any_such = next(r for r in every_response(question) if r["verb"] == accepted.verb)
    return {**any_such, **dict(accepted.values)}


def wrong_response(question):
    """A near miss if there is one. None where both readings of a rule are accepted."""
    tappable = (r for r in every_response(question) if len(set(r.values())) == len(r))
    wrong = [response for response in tappable if not passes(question, response)]
    return next(
        (r for r in wrong if r["verb"] == question.accepted[0].verb), next(iter(wrong), None)
    )

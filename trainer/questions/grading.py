"""Check that a response is one that the controls can give, and whether it is right."""

from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import Any

from trainer.game.money import exact
from trainer.questions.question import Action, Control, Field, Question


class ForeignResponseError(Exception):
    """No control of this question gives such a response."""


class UnreadableAmountError(Exception):
    """The amount is to be asked again, at no penalty."""


def read_response(
    controls: Iterable[Control],
    response: Mapping[str, str],
    read_amount: Callable[[str], Decimal | None],
) -> Action:
    def value(field: Field) -> str:
        given = response.get(field.name, "")
        if field.kind != "amount":
            if given not in field.options:
                raise ForeignResponseError(field.name)
            return given
        amount = read_amount(given)
        if amount is None:
            raise UnreadableAmountError(given)
        return exact(amount)

    for control in controls:
        if control.verb == response.get("verb"):
            return Action(control.verb, tuple((each.name, value(each)) for each in control.fields))
    raise ForeignResponseError("verb")


def can_give(controls: Iterable[Control], wanted: Action) -> bool:
    control = next((each for each in controls if each.verb == wanted.verb), None)
    if control is None:
        return False
    fields = {field.name: field for field in control.fields}
    return all(
        name in fields and (fields[name].kind == "amount" or value in fields[name].options)
        for name, value in wanted.values
    )


def fits(accepted: Action, given: Action) -> bool:
    return accepted.verb == given.verb and set(accepted.values) <= set(given.values)


def is_right(question: Question[Any], given: Action) -> bool:
    return any(fits(accepted, given) for accepted in question.accepted)

"""The key to a moment at the table: for what the trainee did, or for whatever they may do."""

from msgspec import Struct

from trainer.drills.kit.query import Key
from trainer.game import events as ev
from trainer.game.assumptions import readings, rests_on
from trainer.game.rulebook import Rulebook
from trainer.game.rulings import Step
from trainer.game.settings import Settings
from trainer.game.settling import due_on, may_be_settled, may_take_a_part
from trainer.game.table import Table
from trainer.play.cost import owed_instead
from trainer.questions.grading import fits
from trainer.questions.question import Action
from trainer.shift.controls import action_of, by_its_amount, chore_of, in_plain_words
from trainer.shift.expectations import Expected, Passed, expected, layers
from trainer.shift.state import Shift


class Judged(Struct, frozen=True):
    layer: Shift  # the one that the action answers
    options: list[Expected]  # what is right in it
    done: ev.Chore | None
    match: Expected | None
    right: Expected  # the match, or else the step that was presumably being attempted
    key: Key


def judged(shift: Shift, book: Rulebook, given: Action) -> Judged | None:
    """None for an action that changes nothing at a real table, such as asking twice."""
    rules, given = book.settings, in_plain_words(shift.table, given)
    passed: Passed = {}
    moment = list(layers(shift, rules, passed))
    matching = [each for each in moment if _match(each[1], given)]
    if not matching and _is_idle(shift, moment[-1][1][0], given):
        return None
    layer, options = (*matching, *(m for m in moment if _is_about(m[1], given)), moment[-1])[0]
    done = chore_of(layer.table, given)
    match = _match(options, given) or _match(expected(layer, book.letter), given)
    right = match or _nearest(layer, rules, options, given, done)

    def is_right(asked: Settings) -> bool:
        return any(_match(each, given) for _, each in layers(shift, asked, passed))

    everything = (each.action for _, options in moment for each in options)
    key = Key(tuple(dict.fromkeys((right.action, *everything))), rests_on(book, is_right))
    return Judged(layer, options, done, match, right, key)


def open_key(shift: Shift, book: Rulebook) -> Key:
    """For a question that is keyed before anyone answers it."""
    passed: Passed = {}

    def right(rules: Settings) -> list[Action]:
        return [each.action for _, options in layers(shift, rules, passed) for each in options]

    accepted = [each for rules in readings(book) for each in right(rules)]
    if may_take_a_part(shift.table, book.settings):
        accepted += [by_its_amount(shift.table, each) for each in accepted if each.verb == "take"]

    def holds(rules: Settings) -> bool:
        actions = right(rules)
        return accepted[0] in actions and all(
            any(fits(each, other) for each in accepted) for other in actions
        )

    return Key(tuple(dict.fromkeys(accepted)), rests_on(book, holds) if accepted else ())


def _match(options: list[Expected], given: Action) -> Expected | None:
    return next((each for each in options if fits(each.action, given)), None)


def _is_idle(shift: Shift, first: Expected, given: Action) -> bool:
    """`first` is the step that cannot be passed over."""
    request = next(iter(shift.waiting), None)
    match given.verb:
        case "accept" | "refuse":
            return request is None
        case "close-bets":
            return request is None or shift.bets_closed
        case "stand":
            return request is None and not isinstance(first.event, ev.Deal)
        case "ask":
            return isinstance(request, ev.Play) and given.values == (("box", str(request.seat)),)
    return False


def _is_about(options: list[Expected], given: Action) -> bool:
    """Whether the action answers this layer, rather than passing over it."""
    event = options[0].event
    if isinstance(event, ev.Request) and given.verb in ("refuse", "stand", "offer-cut"):
        return True
    wants_none = isinstance(event, ev.Stop) or getattr(event, "word", None) in (
        "stand",
        "surrender",
    )
    dealt_to = dict(given.values).get("to", "").partition("/")[0]
    return wants_none and dealt_to == str(getattr(event, "seat", None))


def _nearest(
    layer: Shift, rules: Settings, options: list[Expected], given: Action, done: ev.Chore | None
) -> Expected:
    """The right step that the trainee was presumably attempting."""
    if isinstance(done, ev.Settle) and (step := owed_instead(layer.table, rules, done)):
        instead = action_of(layer.table, step.chore)
        settling = isinstance(options[0].event, ev.Settle) or instead.verb == given.verb
        if settling and _is_decided(layer.table, rules, step) and not fits(instead, given):
            return Expected(instead, step.clause, step.chore)
    return next((each for each in options if each.action.verb == given.verb), options[0])


def _is_decided(table: Table, rules: Settings, step: Step) -> bool:
    """What an undecided hand would win prices a slip, but paying it is never the right step."""
    decided = any(step in due_on(table, rules, hand) for hand in table.hands())
    return decided or step in may_be_settled(table, rules)

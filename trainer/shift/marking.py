"""Mark what the trainee did, and play on."""

from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from trainer.game import events as ev
from trainer.game.assumptions import rests_on
from trainer.game.clauses import Clause
from trainer.game.effects import apply
from trainer.game.money import ZERO
from trainer.game.plays import in_turn
from trainer.game.rulebook import Rulebook
from trainer.game.settings import Settings
from trainer.game.table import Stage
from trainer.questions.grading import fits
from trainer.questions.question import Action, Question, Unworded
from trainer.shift import flow, posing
from trainer.shift.controls import action_of, chore_of
from trainer.shift.cost import cost, owed_instead
from trainer.shift.expecting import Expected, carry_out, expected, layers
from trainer.shift.state import Shift, copied


class Marked(Struct, frozen=True):
    question: Question[Unworded]
    correct: bool
    cost: Decimal
    counts: bool  # not where it only follows from a slip that has been marked already
    shift: Shift  # at the trainee's next step


def mark(shift: Shift, book: Rulebook, given: Action) -> Marked | None:
    """None for an action that changes nothing at a real table, such as asking twice."""
    rules = book.settings
    moment = list(layers(shift, rules))
    matching = [each for each in moment if _match(each[1], given)]
    if not matching and _is_idle(shift, moment[-1][1][0], given):
        return None
    layer, options = (*matching, *(m for m in moment if _is_about(m[1], given)), moment[-1])[0]
    done = chore_of(layer.table, given)
    match = _match(options, given) or _match(expected(layer, book.letter), given)
    right = match or _nearest(layer, rules, options, given, done)

    after = copied(layer)
    after.news = []
    after.corrected = not match and shift.options.mode != "audition"
    after.slipped = not match and not after.corrected
    after.missed = _still_missed(shift, right, done if match else None, after.slipped)
    if match or after.corrected:
        carry_out(after, rules, match or _to_play(options, right), done if match else None)
    else:
        _play_on_from(after, rules, given, done, right)

    skill, solution, why = posing.explained(layer, rules, right)
    clause = _clause(right, done)
    both_pay = given.verb == right.action.verb == "pay" and clause is not Clause.SETTLING_ORDER
    everything = (each.action for _, options in moment for each in options)
    question = replace(
        posing.posed(shift, book),
        skill="payouts" if both_pay and skill == "results" else skill,
        clause=str(clause),
        accepted=tuple(dict.fromkeys((right.action, *everything))),
        rests_on=rests_on(book, lambda asked: _match(expected(layer, asked), given) is None),
        after=posing.scene(after, rules),
        solution=solution,
        why=why,
    )
    flow.run_on(after, rules)
    price = ZERO if match else cost(layer.table, rules, done, right.event)
    counts = bool(match) or repr(right.event) not in shift.missed
    return Marked(question, bool(match), price, counts, after)


def _still_missed(
    shift: Shift, right: Expected, rightly: ev.Chore | None, slipped: bool
) -> list[str]:
    """A box that the deal passed over stays a card short, even past a card that happens to fit."""
    if slipped:
        return [*shift.missed, repr(right.event)]
    still_dealing = isinstance(rightly, ev.Deal) and shift.table.stage <= Stage.DEAL
    return shift.missed if still_dealing else []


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
        instead = action_of(step.chore)
        settling = isinstance(options[0].event, ev.Settle) or instead.verb == given.verb
        if settling and not fits(instead, given):
            return Expected(instead, step.clause, step.chore)
    return next((each for each in options if each.action.verb == given.verb), options[0])


def _to_play(options: list[Expected], right: Expected) -> Expected:
    return right if right in options else options[0]


def _clause(right: Expected, done: ev.Chore | None) -> Clause:
    if isinstance(done, ev.Burn):
        return Clause.BURN
    if isinstance(done, ev.Settle) and isinstance(right.event, ev.Settle):
        return right.clause if done.seat == right.event.seat else Clause.SETTLING_ORDER
    return right.clause


def _play_on_from(
    shift: Shift, rules: Settings, given: Action, done: ev.Chore | None, missed: Expected
) -> None:
    """As a real table would: a request that is not refused has been accepted."""
    if shift.waiting:
        flow.rule_on_the_request(shift, rules, accept=given.verb != "refuse")
        if given.verb not in ("accept", "refuse"):
            shift.waiting.clear()
        done = chore_of(shift.table, given)
    elif given.verb == "stand" and isinstance(missed.event, ev.Deal):
        hand = shift.table.hand(missed.event.seat)
        done = ev.Stop(missed.event.seat) if hand and hand.cards[1:] else None
    if isinstance(done, ev.Ask):
        _pass_over_the_boxes_before(shift, rules, done.seat)
    if done:
        flow.perform(shift, rules, done)


def _pass_over_the_boxes_before(shift: Shift, rules: Settings, seat: int) -> None:
    """They stand on what they have, so that the box that was asked can answer."""
    while (hand := in_turn(shift.table, rules)) and hand.seat < seat and hand.cards[1:]:
        apply(shift.table, ev.Play(hand.seat, "stand", hand.number))

"""Mark what the trainee did, and play on."""

from decimal import Decimal

from msgspec import Struct
from msgspec.structs import astuple, replace

from trainer.drills.kit.why import why_instead, why_no_prize
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.effects import apply
from trainer.game.money import ZERO
from trainer.game.plays import in_turn
from trainer.game.rulebook import Rulebook
from trainer.game.rulings import Note
from trainer.game.settings import Settings
from trainer.game.table import Stage
from trainer.play.cost import cost, owed_instead
from trainer.questions.question import Action, Question, Unworded
from trainer.shift import as_question, flow
from trainer.shift.answer_keys import Judged, judged
from trainer.shift.controls import chore_of
from trainer.shift.expectations import Expected, carry_out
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
    if (judgement := judged(shift, book, given)) is None:
        return None
    layer, options, done, match, right, key = astuple(judgement)

    after = copied(layer)
    after.news, after.log = [], after.log[len(shift.log) :]
    after.corrected = not match and shift.options.mode != "audition"
    after.slipped = not match and not after.corrected
    after.missed = _still_missed(shift, right, done if match else None, after.slipped)
    if match or after.corrected:
        carry_out(after, rules, match or _to_play(options, right), done if match else None)
    else:
        _play_on_from(after, rules, given, done, right)

    by_the_letter = match is not None and match not in options
    skill, solution, why = as_question.explained(
        layer, book.letter if by_the_letter else rules, right
    )
    price = ZERO if match else cost(layer.table, rules, done, right.event)
    skill, clause, why = _charged(judgement, rules, skill, why, price)
    question = replace(
        as_question.posed(shift, book, given),
        skill=skill,
        clause=str(clause),
        accepted=key.accepted,
        rests_on=key.rests_on,
        after=as_question.scene(after, rules),
        solution=solution,
        why=why,
    )
    flow.run_on(after, rules)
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


def _to_play(options: list[Expected], right: Expected) -> Expected:
    return right if right in options else options[0]


def _charged(
    judgement: Judged, rules: Settings, skill: str, why: Note, price: Decimal
) -> tuple[str, Clause, Note]:
    """The skill, clause and reason: those of the right step, unless what was done broke another."""
    table, done, right = judgement.layer.table, judgement.done, judgement.right
    clause = _clause(right, done)
    if done and clause is not right.clause:
        why = why_instead(table, rules, done, why)
    if not (isinstance(done, ev.Settle) and done.outcome == "pay"):
        return skill, clause, why
    decided = table.stage is Stage.SETTLE
    if done.wager == "jackpot" and decided and not owed_instead(table, rules, done):
        return "sevens", Clause.SEVENS, why_no_prize(table.boxes[done.seat], rules)
    both_pay = right.action.verb == "pay" and clause is not Clause.SETTLING_ORDER
    # An amount that no outcome could justify is a fault in paying, whatever step was due.
    mispaid = done.wager == "hand" and price != ZERO and not isinstance(right.event, ev.Settle)
    return "payouts" if mispaid or (both_pay and skill == "results") else skill, clause, why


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
    """They stand on what they have, so that the box that was asked can answer.

    They never asked to, so the log has no such request.
    """
    while (hand := in_turn(shift.table, rules)) and hand.seat < seat and hand.cards[1:]:
        apply(shift.table, ev.Play(hand.seat, "stand", hand.number))

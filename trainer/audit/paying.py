"""Wagers as they are settled."""

from decimal import Decimal

from msgspec.structs import replace

from trainer.audit import playing, rulings
from trainer.audit.asking import reach
from trainer.audit.case import Case
from trainer.audit.findings import Code
from trainer.audit.owing import (
    as_owed,
    at_the_end,
    has_a_right_reading,
    is_right,
    owed_on,
    rows_are_missing,
)
from trainer.audit.rows import EVENT_OF, Row
from trainer.audit.skipping import catch_up, opening_is_unfinished, same_wager
from trainer.audit.state import Overdue
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.effects import apply
from trainer.game.money import ZERO
from trainer.game.procedure import objection
from trainer.game.table import Stage, Table
from trainer.play.cost import gain


def settle(case: Case, row: Row) -> None:
    table, done, payments = case.table, EVENT_OF[row.action](row), case.now.payments
    payments[done.seat] = payments.get(done.seat, ZERO) + gain(done)
    for step in reach(table, case.rules, done):
        if step.chore == done:
            apply(table, done)
            return
    _out_of_course(case, done)


def _out_of_course(case: Case, done: ev.Settle) -> None:
    table, now = case.table, case.now
    if rulings.explains_a_settlement(case, done):
        return
    playing.allow_for_wrong_facing(case, done)
    if done.wager != "hand" and not table.wager_of(done):
        done = replace(done, hand=1)  # where it lies once the box has split
    if not (done.wager == "insurance" and table.wager_of(done) and opening_is_unfinished(case)):
        playing.deal_is_missing(case, done)
    hand, wager = table.hand(done.seat, done.hand), table.wager_of(done)
    if now.lost:
        return
    if hand is None or ((hand.wants_card or len(hand.cards) < 2) and not now.ruled):
        case.lose(Clause.RESULT, ev.Deal(done.seat, done.hand) if hand else None, done)
    elif wager is None:
        _without_a_wager(case, done)
    elif late := next((each for each in now.overdue if same_wager(each.settle, done)), None):
        wager.outcome = None
        _late(case, late)
        _judge(case, done)
    elif wager.outcome:
        _again(case, replace(done, outcome=wager.outcome, amount=wager.moved), done)
    elif not _is_a_lost_jackpot_stake(case, done):
        prize = table.stage >= Stage.BANK and owed_on(at_the_end(table), case.rules, done)
        if done.wager != "jackpot" or prize:
            catch_up(case, as_owed(case, done))
        if not now.lost:
            _judge(case, done)


def _is_a_lost_jackpot_stake(case: Case, done: ev.Settle) -> bool:
    """It needs no row, and there is no harm in one."""
    taken = done.wager == "jackpot" and done.outcome == "take"
    return taken and not owed_on(at_the_end(case.table), case.rules, done)


def _again(case: Case, first: ev.Settle, done: ev.Settle) -> None:
    """A ruling that takes a card back leaves what was settled on that card to be put right."""
    table = case.table
    if not case.now.ruled or is_right(table, case.rules, first):
        clause = step.clause if (step := owed_on(table, case.rules, done)) else Clause.RESULT
        case.report(Code.SETTLED_TWICE, clause, None, done, rests_on=(), cost=gain(done))
    case.doubt_the_chips(done.seat)


def _without_a_wager(case: Case, done: ev.Settle) -> None:
    earlier = case.found(Code.NO_SUCH_WAGER, seat=done.seat)
    if earlier:
        case.amend(earlier, cost=earlier.cost + gain(done))
        return
    if case.doubts(done.seat, Code.BET_ACCEPTED):  # it was insured too, so it did exist
        case.lose(Clause.BEHIND, None, done)
        return
    clause = {"hand": Clause.BEHIND, "insurance": Clause.INSURANCE, "jackpot": Clause.JACKPOT}
    facts = {"rests_on": (), "cost": gain(done), "may_be_a_gap": True}
    case.report(Code.NO_SUCH_WAGER, clause[done.wager], None, done, **facts)


def _late(case: Case, late: Overdue) -> None:
    case.now.overdue.remove(late)
    # A table that is settled from the wrong end is one mistake.
    told = any(
        each == late.if_late or each.clause is late.if_late.clause is Clause.SETTLING_ORDER
        for each in case.now.findings
    )
    if late.settle.wager == "insurance" and case.found(Code.CARD_OUT_OF_ORDER):
        return
    if not (told or case.found(Code.BANK_STOPPED_SHORT, Code.CARD_NOT_DUE)):
        case.add(late.if_late)


def _judge(case: Case, done: ev.Settle) -> None:
    table, rules = case.table, case.rules
    in_time = objection(table, rules, as_owed(case, done)) is None
    view = at_the_end(table) if in_time or done.wager == "jackpot" else table
    step = owed_on(view, rules, done)
    right = step is not None and has_a_right_reading(case, view, done)
    if not right and rulings.lets_the_card_stand(case, done):
        _judge(case, done)
        return
    if step is None and done.wager != "jackpot":
        _early(case, done)
    elif not right:
        due = step.chore if step else None
        if rows_are_missing(case, done):
            case.lose(Clause.RESULT, due, done)
            return
        moved = done if done.amount is not None else replace(done, amount=_stake(table, done))
        case.report(
            Code.WRONG_PAYMENT,
            step.clause if step else Clause.SEVENS,
            due,
            done,
            lambda rules: is_right(view, rules, done),
            cost=_gain(moved) - gain(due),
        )
        case.doubt_the_chips(done.seat)
    elif done.amount is None and step and isinstance(step.chore, ev.Settle):
        done = step.chore
    apply(table, done)


def _stake(table: Table, done: ev.Settle) -> Decimal:
    wager = table.wager_of(done)
    return wager.stake if wager else ZERO


def _gain(done: ev.Settle) -> Decimal:
    """A jackpot stake is gone once it is placed, so taking it moves nothing more."""
    return ZERO if (done.wager, done.outcome) == ("jackpot", "take") else gain(done)


def _early(case: Case, done: ev.Settle) -> None:
    if done.wager == "insurance" and case.found(Code.CARD_OUT_OF_ORDER, Code.BET_ACCEPTED):
        return
    if case.doubts(done.seat, Code.CARD_NOT_DUE):
        case.lose(Clause.RESULT, None, done)
    elif not case.found(Code.SETTLED_EARLY, seat=done.seat):
        clause = Clause.INSURANCE if done.wager == "insurance" else Clause.RESULT
        case.report(Code.SETTLED_EARLY, clause, None, done, may_be_a_gap=done.wager == "hand")
        case.doubt_the_chips(done.seat)

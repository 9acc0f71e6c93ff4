"""Wagers as they are settled."""

from decimal import Decimal

from msgspec.structs import replace

from trainer.audit.checks import plays, rulings, short_deal, too_soon
from trainer.audit.checks.amounts import (
    DECIDED_BY,
    as_owed,
    at_the_end,
    cards_are_in_doubt,
    fits_one_more_bank_card,
    has_a_right_reading,
    is_right,
    owed_on,
    rows_are_missing,
)
from trainer.audit.checks.case import Case
from trainer.audit.checks.skipped_steps import catch_up, lacks_a_card, opening_is_unfinished
from trainer.audit.findings import Code
from trainer.audit.rows import EVENT_OF, Row
from trainer.audit.state import Overdue
from trainer.audit.unwritten_steps import ahead, reach, same_wager
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.effects import apply
from trainer.game.money import ZERO
from trainer.game.procedure import objection
from trainer.game.settling import may_be_settled
from trainer.game.sevens import may_draw_one_that_counts
from trainer.game.table import Stage, Table
from trainer.play.cost import gain


def settle(case: Case, row: Row) -> None:
    table, done = case.table, _counted(case, row)
    for step in reach(table, case.rules, done):
        if step.chore == done:
            apply(table, done)
            return
    _out_of_course(case, done)


def settle_off_the_cards(case: Case, row: Row) -> None:
    """Where the play is no longer followed, all that is known is that a void returns the stakes."""
    table, done = case.table, _counted(case, row)
    if not case.now.voided or done.outcome == "push" or done.wager == "jackpot":
        return
    wager = table.wager_of(done)
    if wager and not wager.outcome and not _was_decided_so(case, done):
        due, cost = replace(done, outcome="push", amount=ZERO), _moved(table, done)
        case.report(Code.WRONG_PAYMENT, Clause.STOP_AND_CALL, due, done, rests_on=(), cost=cost)


def _was_decided_so(case: Case, done: ev.Settle) -> bool:
    if rulings.is_undecided(case):
        table, _ = ahead(case.table, case.rules, done)  # a peek needs no row
    else:
        table = at_the_end(case.table)
    steps = owed_on(table, case.rules, done), *may_be_settled(table, case.rules)
    owed = (step.chore for step in steps if step and isinstance(step.chore, ev.Settle))
    return any(same_wager(each, done) and each.outcome == done.outcome for each in owed)


def _counted(case: Case, row: Row) -> ev.Settle:
    done: ev.Settle = EVENT_OF[row.action](row)
    payments = case.now.payments
    payments[done.seat] = payments.get(done.seat, ZERO) + gain(done)
    return done


def _out_of_course(case: Case, done: ev.Settle) -> None:
    table, now = case.table, case.now
    if rulings.explains_a_settlement(case, done):
        return
    plays.allow_for_wrong_facing(case, done)
    if done.wager != "hand" and not table.wager_of(done):
        done = replace(done, hand=1)  # where it lies once the box has split
    if _takes_a_jackpot_stake(done) and table.stage < Stage.BANK and table.wager_of(done):
        return  # it is never returned, so it may be taken in before any prize is known
    too_soon.go_on_from_the_peek(case)
    if too_soon.settles_too_soon(case, done):
        return
    if not (_may_show_during_the_deal(table, done) and opening_is_unfinished(case)):
        short_deal.deal_is_missing(case, done)
    hand, wager = table.hand(done.seat, done.hand), table.wager_of(done)
    if now.lost:
        return
    if done.seat not in table.boxes and _is_known_to_have_no_hand(case, done.seat):
        _without_a_wager(case, done)
    elif hand is None or (lacks_a_card(hand) and not now.ruled):
        case.lose(Clause.RESULT, ev.Deal(done.seat, done.hand) if hand else None, done)
    elif wager is None:
        _without_a_wager(case, done)
    elif late := next((each for each in now.overdue if same_wager(each.settle, done)), None):
        wager.outcome = None
        _late(case, late, done)
        _judge(case, done)
    elif (done.wager, wager.outcome, done.outcome) == ("jackpot", "take", "pay"):
        # The prize follows the stake, so it was not withheld.
        taken = Code.WRONG_PAYMENT, replace(done, outcome="take", amount=None)
        now.findings = [f for f in now.findings if (f.code, _unpriced(f.done)) != taken]
        wager.outcome = None
        _judge(case, done)
    elif wager.outcome:
        _again(case, replace(done, outcome=wager.outcome, amount=wager.moved), done)
    else:
        _for_the_first_time(case, done)


def _for_the_first_time(case: Case, done: ev.Settle) -> None:
    table = case.table
    owed = owed_on(at_the_end(table), case.rules, done)
    if _takes_a_jackpot_stake(done) and not owed:
        return  # a stake that is lost needs no row, and there is no harm in one
    if done.wager != "jackpot" or (owed and table.stage >= Stage.BANK):
        catch_up(case, as_owed(case, done), written=done)
    if not case.now.lost:
        _judge(case, done)


def _unpriced(event: ev.Event | None) -> ev.Event | None:
    return replace(event, amount=None) if isinstance(event, ev.Settle) else event


def _may_show_during_the_deal(table: Table, done: ev.Settle) -> bool:
    hand = table.hand(done.seat, done.hand)
    return bool(hand and table.wager_of(done) and (done.wager == "insurance" or hand.blackjack))


def _is_known_to_have_no_hand(case: Case, seat: int) -> bool:
    """A ruling has killed it, or the round was dealt in good order without it."""
    return case.now.ruled if seat in case.now.dead else not case.found(Code.CARD_TO_EMPTY_BOX)


def _takes_a_jackpot_stake(done: ev.Settle) -> bool:
    return done.wager == "jackpot" and done.outcome == "take"


def _again(case: Case, first: ev.Settle, done: ev.Settle) -> None:
    """A ruling that takes a card back leaves what was settled on that card to be put right."""
    table, now = case.table, case.now
    if now.handed_back or not (now.ruled and now.heard) or is_right(table, case.rules, first):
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
    if done.seat not in case.table.boxes:
        clause["hand"] = Clause.RESULT
    facts = {"rests_on": (), "cost": gain(done), "may_be_a_gap": True}
    case.report(Code.NO_SUCH_WAGER, clause[done.wager], None, done, **facts)


def _late(case: Case, late: Overdue, done: ev.Settle) -> None:
    case.now.overdue.remove(late)
    if late.clause is Clause.BUST and done.outcome != "take":
        return  # the bust was never seen, and the wrong payment says so
    # A table that is settled from the wrong end is one mistake.
    told = any(
        each == late.if_late
        or each.clause is late.if_late.clause is Clause.SETTLING_ORDER
        or (each.code is Code.SETTLED_EARLY and each.done == late.if_late.done)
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
    if (step is None and done.wager != "jackpot") or (right and _prize_may_change(table, done)):
        _early(case, done)
    elif not right:
        due = step.chore if step else None
        if rows_are_missing(case, done):
            case.lose(Clause.RESULT, due, done)
            return
        case.report(
            Code.WRONG_PAYMENT,
            step.clause if step else Clause.SEVENS,
            due,
            done,
            lambda rules: is_right(view, rules, done),
            cost=_moved(table, done) - gain(due),
            may_be_a_gap=fits_one_more_bank_card(case, done),
        )
        case.doubt_the_chips(done.seat)
    elif done.amount is None and step and isinstance(step.chore, ev.Settle):
        done = step.chore
    apply(table, done)


def _prize_may_change(table: Table, done: ev.Settle) -> bool:
    return done.wager == "jackpot" and may_draw_one_that_counts(table, table.boxes[done.seat])


def _moved(table: Table, done: ev.Settle) -> Decimal:
    """A jackpot stake is gone once it is placed, so taking it moves nothing more."""
    if _takes_a_jackpot_stake(done):
        return ZERO
    wager = table.wager_of(done)
    return gain(replace(done, amount=wager.stake) if wager and done.amount is None else done)


def _early(case: Case, done: ev.Settle) -> None:
    if done.wager == "insurance" and case.found(Code.CARD_OUT_OF_ORDER, Code.BET_ACCEPTED):
        return
    if cards_are_in_doubt(case, done.seat):
        case.lose(Clause.RESULT, None, done)
    elif not case.found(Code.SETTLED_EARLY, seat=done.seat):
        clause = DECIDED_BY[done.wager]
        case.report(Code.SETTLED_EARLY, clause, None, done, may_be_a_gap=done.wager == "hand")
        case.doubt_the_chips(done.seat)

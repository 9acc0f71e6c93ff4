"""Wagers settled, and those that never were."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby

from msgspec.structs import replace

from trainer.audit import playing, rulings
from trainer.audit.asking import reach
from trainer.audit.case import Case
from trainer.audit.findings import Code
from trainer.audit.rows import EVENT_OF, Row
from trainer.audit.skipping import catch_up, opening_is_unfinished, same_wager
from trainer.audit.state import Overdue
from trainer.game import bank
from trainer.game import events as ev
from trainer.game.cards import DECK, total
from trainer.game.clauses import Clause
from trainer.game.effects import apply
from trainer.game.money import ZERO
from trainer.game.procedure import objection
from trainer.game.rulings import Step
from trainer.game.settings import Settings
from trainer.game.settling import owed
from trainer.game.table import Hand, Stage, Table
from trainer.play.cost import gain

_ONE_OF_EACH_VALUE = tuple({card.value: card for card in DECK}.values())


def settle(case: Case, row: Row) -> None:
    table, done, payments = case.table, EVENT_OF[row.action](row), case.now.payments
    payments[done.seat] = payments.get(done.seat, ZERO) + gain(done)
    for step in reach(table, case.rules, done):
        if step.chore == done:
            apply(table, done)
            return
    _out_of_course(case, done)


def _owed(table: Table, rules: Settings, done: ev.Settle) -> Step | None:
    hand, wager = table.hand(done.seat, done.hand), table.wager_of(done)
    return owed(table, rules, hand, wager) if hand and wager else None


def _is_right(table: Table, rules: Settings, done: ev.Settle) -> bool:
    step = _owed(table, rules, done)
    if step is None or not isinstance(step.chore, ev.Settle):
        return False
    unknown = done.amount is None or step.chore.amount is None
    return step.chore.outcome == done.outcome and (unknown or step.chore.amount == done.amount)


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
        clause = step.clause if (step := _owed(table, case.rules, done)) else Clause.RESULT
        case.report(Code.SETTLED_TWICE, clause, None, done, rests_on=(), cost=gain(done))
        case.state.unsure |= table.away.keys() & {done.seat}
    elif not _is_a_lost_jackpot_stake(case, done):
        prize = table.stage >= Stage.BANK and _owed(_at_the_end(table), case.rules, done)
        if done.wager != "jackpot" or prize:
            catch_up(case, _as_owed(case, done))
        if not now.lost:
            _judge(case, done)


def _at_the_end(table: Table) -> Table:
    return replace(table, stage=Stage.SETTLE)


def _as_owed(case: Case, done: ev.Settle) -> ev.Settle:
    """With the right amount, so that a wrong one is not also taken for a wrong moment."""
    step = _owed(_at_the_end(case.table), case.rules, done)
    return step.chore if step and isinstance(step.chore, ev.Settle) else done


def _is_a_lost_jackpot_stake(case: Case, done: ev.Settle) -> bool:
    """It needs no row, and there is no harm in one."""
    taken = done.wager == "jackpot" and done.outcome == "take"
    return taken and not _owed(_at_the_end(case.table), case.rules, done)


def _without_a_wager(case: Case, done: ev.Settle) -> None:
    earlier = case.found(Code.NO_SUCH_WAGER, seat=done.seat)
    if earlier:
        case.amend(earlier, cost=earlier.cost + gain(done))
        return
    clause = {"hand": Clause.BEHIND, "insurance": Clause.INSURANCE, "jackpot": Clause.JACKPOT}
    facts = {"rests_on": (), "cost": gain(done), "may_be_a_gap": True}
    case.report(Code.NO_SUCH_WAGER, clause[done.wager], None, done, **facts)


def _late(case: Case, late: Overdue) -> None:
    case.now.overdue.remove(late)
    told = any(
        each.code is Code.SETTLED_LATE and each.clause is late.if_late.clause
        for each in case.now.findings
    )
    if not (told or case.found(Code.BANK_STOPPED_SHORT, Code.CARD_NOT_DUE)):
        case.add(late.if_late)


def _judge(case: Case, done: ev.Settle) -> None:
    table, rules = case.table, case.rules
    in_time = objection(table, rules, _as_owed(case, done)) is None
    view = _at_the_end(table) if in_time or done.wager == "jackpot" else table
    step = _owed(view, rules, done)
    if step is None and done.wager != "jackpot":
        _early(case, done)
    elif not _has_a_right_reading(case, view, done):
        due = step.chore if step else None
        if _rows_are_missing(case, done):
            case.lose(Clause.RESULT, due, done)
            return
        if rulings.lets_the_card_stand(case, done):
            _judge(case, done)
            return
        moved = done if done.amount is not None else replace(done, amount=_stake(table, done))
        case.report(
            Code.WRONG_PAYMENT,
            step.clause if step else Clause.SEVENS,
            due,
            done,
            lambda rules: _is_right(view, rules, done),
            cost=_gain(moved) - gain(due),
        )
        case.state.unsure |= table.away.keys() & {done.seat}
    elif done.amount is None and step and isinstance(step.chore, ev.Settle):
        done = step.chore
    apply(table, done)


def _stake(table: Table, done: ev.Settle) -> Decimal:
    wager = table.wager_of(done)
    return wager.stake if wager else ZERO


def _gain(done: ev.Settle) -> Decimal:
    """A jackpot stake is gone once it is placed, so taking it moves nothing more."""
    return ZERO if (done.wager, done.outcome) == ("jackpot", "take") else gain(done)


def _has_a_right_reading(case: Case, view: Table, done: ev.Settle) -> bool:
    return _is_right(view, case.rules, done) or any(
        _is_right(replace(table, stage=view.stage), rules, done) for table, rules in case.readings()
    )


def _early(case: Case, done: ev.Settle) -> None:
    table = case.table
    if done.wager == "insurance" and case.found(Code.CARD_OUT_OF_ORDER, Code.BET_ACCEPTED):
        return
    if case.doubts(done.seat, Code.CARD_NOT_DUE):
        case.lose(Clause.RESULT, None, done)
    elif not case.found(Code.SETTLED_EARLY, seat=done.seat):
        clause = Clause.INSURANCE if done.wager == "insurance" else Clause.RESULT
        case.report(Code.SETTLED_EARLY, clause, None, done, may_be_a_gap=done.wager == "hand")
        case.state.unsure |= table.away.keys() & {done.seat}


def _settled(table: Table) -> Iterator[ev.Settle]:
    for hand in table.hands():
        for wager in hand.wagers:
            if wager.outcome:
                yield ev.Settle(
                    hand.seat, wager.outcome, wager.moved, hand.number, wager.who, wager.kind
                )


def _rows_are_missing(case: Case, done: ev.Settle) -> bool:
    """Whether the payment fits a row that an earlier finding may have been the want of."""
    if case.doubts(done.seat, Code.CARD_NOT_DUE):
        return True
    if case.doubts(done.seat, Code.HAND_PASSED_OVER) and case.table.boxes[done.seat].absent:
        return True
    if not case.doubts(ev.BANK, Code.BANK_STOPPED_SHORT):
        return False
    table = case.shown()
    for card in _ONE_OF_EACH_VALUE:
        cards = [*case.table.bank.cards, card]
        table.bank = Hand(ev.BANK, cards=cards, total=total(cards))
        stands = not bank.draws_on(table.bank.total, case.rules)
        if stands and all(_is_right(table, case.rules, each) for each in (done, *_settled(table))):
            return True
    return False


def close(case: Case) -> None:
    """The round is over: price what was settled before it was decided, and name what was not."""
    table, now = case.table, case.now
    stands = not bank.draws_on(table.bank.total, case.rules)
    for each in list(now.findings):
        if each.code is Code.SETTLED_EARLY and stands:
            early = [done for done in _settled(case.shown()) if done.seat == each.seat]
            early = [
                d
                for d in early
                if isinstance(each.done, ev.Settle)
                and d.hand == each.done.hand
                and d.wager == each.done.wager
            ]
            case.amend(each, cost=sum((gain(d) - gain(_as_owed(case, d)) for d in early), ZERO))
    by_seat = sorted(now.overdue, key=lambda each: each.settle.seat)
    boxes = [list(wagers) for _, wagers in groupby(by_seat, key=lambda each: each.settle.seat)]
    if sum(box[0].if_late.done is None for box in boxes) > 1:  # the log stops, and not the dealer
        first = next(each for each in now.overdue if each.if_late.done is None)
        case.lose(first.clause, first.settle, None)
        return
    for box in boxes:
        _never_settled(case, box)


def _never_settled(case: Case, wagers: list[Overdue]) -> None:
    table, first = case.table, wagers[0]
    if case.doubts(first.settle.seat, Code.CARD_NOT_DUE):
        case.lose(first.clause, first.settle, None)
        return
    finding = case.finding(
        Code.NEVER_SETTLED,
        first.clause,
        first.settle,
        verdict=lambda rules: all(_owed(table, rules, each.settle) is None for each in wagers),
        cost=-sum((gain(each.settle) for each in wagers), ZERO),
        may_be_a_gap=True,
    )
    case.add(replace(finding, line=first.if_late.line, time=first.if_late.time))
    case.state.unsure |= table.away.keys() & {first.settle.seat}

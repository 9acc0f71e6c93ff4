"""Bets that the dealer accepted, and the moment when they close."""

from trainer.audit.checks import absences, ritual, rulings, shoe
from trainer.audit.checks.case import Case
from trainer.audit.findings import Code
from trainer.audit.rows import EVENT_OF, Row
from trainer.game import dealing
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.effects import ImpossibleEventError, apply
from trainer.game.procedure import objection
from trainer.game.rulings import Objection
from trainer.game.table import Stage

_BOX_NOT_LISTED = ("no-bet-on-the-box", "no-box-of-their-own")


def bet(case: Case, row: Row, closing: bool = False) -> None:
    table, done = case.table, EVENT_OF[row.action](row)
    kind = type(done)
    if kind is ev.Bet and (done.seat in table.away or done.seat in case.state.unsure):
        absences.come_back(case, done.seat)
    elif kind is ev.Insure and not table.hand(done.seat, done.hand) and case.doubts(done.seat):
        case.lose(Clause.INSURANCE, None, done)
        return
    refusal = objection(table, case.rules, done)
    if refusal or case.now.held:
        # A log may go seat by seat, so a backer's own bet can be listed after the one behind.
        waits = case.now.held or (refusal and refusal.reason.code in _BOX_NOT_LISTED)
        if waits and not closing and table.stage is Stage.BETS and kind is not ev.Bet:
            case.now.held.append(row)
            return
        if refusal:
            _report(case, done, refusal)
    try:
        apply(table, done)
    except ImpossibleEventError:
        case.now.dead.add(done.seat)  # there is no box for it to lie on


def _report(case: Case, done: ev.Request, refusal: Objection) -> None:
    table, seat = case.table, case.state.row.seat
    earlier = case.found(Code.BET_ACCEPTED, seat=seat)
    if earlier and isinstance(earlier.done, ev.Bet) and refusal.clause is Clause.BEHIND_AMOUNT:
        return  # it follows the holder's bet, which was the mistake
    if isinstance(done, ev.Insure) and case.found(Code.CARD_OUT_OF_ORDER):
        return
    if isinstance(done, ev.Insure) and rulings.explains_late_insurance(case, done):
        return
    if case.has_a_reading(done):
        return
    mid_deal = table.stage is Stage.DEAL and bool(dealing.due(table, case.rules))
    gap = refusal.reason.code in _BOX_NOT_LISTED or (isinstance(done, ev.Insure) and mid_deal)
    case.report_refusal(Code.BET_ACCEPTED, refusal, done, may_be_a_gap=gap)


def place_the_held(case: Case) -> None:
    state, held = case.state, case.now.held
    latest, case.now.held = state.row, []
    for state.row in held:
        bet(case, state.row, closing=True)
    state.row = latest


def close(case: Case, first_card: ev.Deal) -> None:
    case.now.dealer = case.state.dealer
    if case.now.held:
        place_the_held(case)
    ritual.end(case)
    absences.begin_the_round(case)
    shoe.check_the_burn(case, first_card)

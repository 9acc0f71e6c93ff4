"""The end of a round: what was left undone, and what its findings come to."""

from itertools import groupby
from operator import attrgetter

from msgspec.structs import replace

from trainer.audit.checks import bets, rulings, short_deal
from trainer.audit.checks.amounts import (
    a_bank_card_may_be_missing,
    as_owed,
    at_the_end,
    owed_on,
    settled,
)
from trainer.audit.checks.case import Case
from trainer.audit.checks.skipped_steps import catch_up
from trainer.audit.findings import Code, Finding, Round
from trainer.audit.rows import OUTCOMES, Row
from trainer.audit.state import InRound, Overdue
from trainer.audit.unwritten_steps import ahead
from trainer.game import bank
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.effects import apply
from trainer.game.money import ZERO
from trainer.game.table import Stage
from trainer.play.cost import gain

_CLEAR = ev.Clear()


def is_over(case: Case, row: Row) -> bool:
    """A log may make up the next shoe, or even take the next bets, under the same round's name."""
    if case.now.lost and case.state.row.action == "void":
        return True
    if row.wager != "hand" or case.now.mending or case.now.mishap:
        return False
    if case.now.lost or case.now.handed_back:
        return case.state.row.action in OUTCOMES
    return ahead(case.table, case.rules, _CLEAR)[1][0].chore == _CLEAR


def close(case: Case) -> None:
    table, now, state = case.table, case.now, case.state
    if now.held and not now.lost:
        bets.place_the_held(case)
    if table.stage is Stage.BETS and not (table.boxes or now.lost):
        return  # rows that lead up to the next round
    if now.ruled and rulings.leaves_nothing_to_settle(case):
        now.lost = True
    if not (now.lost or (table.stage <= Stage.DEAL and short_deal.deal_is_missing(case, None))):
        catch_up(case, _CLEAR)
    if not now.lost and (now.overdue or now.findings):
        _check_the_wagers(case)
    if now.lost:
        present = {seat for seat, box in table.boxes.items() if not box.absent}
        state.unsure |= {*range(1, case.rules.seats + 1), *table.away} - present
        table.away.clear()
        table.pool, table.new_dealer = None, False
    sum_up(case, dealt=True)
    apply(table, _CLEAR)


def sum_up(case: Case, dealt: bool) -> None:
    state, now = case.state, case.now
    findings = tuple(sorted(now.findings, key=attrgetter("line")))
    lines, times = (now.first_line, state.row.line), (now.first_time, now.first_time and state.time)
    dealer = now.dealer or state.dealer
    case.news.append(
        Round(state.round, state.name, dealer, *lines, *times, now.payments, findings, dealt)
    )
    case.now = state.now = InRound()


def _check_the_wagers(case: Case) -> None:
    """Price what was settled before it was decided, and name what was not."""
    now = case.now
    wrong = [each for each in now.findings if each.code is Code.WRONG_PAYMENT]
    doubted = next((each for each in wrong if each.may_be_a_gap), None)
    if doubted and case.doubts(ev.BANK, Code.BANK_STOPPED_SHORT):  # its last card never came
        now.findings = [each for each in now.findings if each.line <= doubted.line]
        case.lose(Clause.RESULT, doubted.due, doubted.done)
        return
    if wrong and a_bank_card_may_be_missing(case):
        for each in wrong:
            case.amend(each, may_be_a_gap=True)
    for each in [each for each in now.findings if each.code is Code.SETTLED_EARLY]:
        _price(case, each)
    if peek := case.found(Code.WRONG_PEEK):
        now.findings = [each for each in now.findings if not _only_follows(peek, each)]
    staked = (each for each in now.overdue if (w := case.table.wager_of(each.settle)) and w.stake)
    by_seat = sorted(staked, key=lambda each: each.settle.seat)
    boxes = [list(wagers) for _, wagers in groupby(by_seat, key=lambda each: each.settle.seat)]
    if sum(box[0].if_late.done is None for box in boxes) > 1:  # the log stops, and not the dealer
        first = next(each for each in now.overdue if each.if_late.done is None)
        case.lose(first.clause, first.settle, None)
        return
    for box in boxes:
        _never_settled(case, box)
    for seat in now.withdrawn - case.table.away.keys():  # they were not the holder's to keep
        if withdrawn := case.found(Code.ABSENT_CHIPS, seat=seat):
            case.amend(withdrawn, cost=ZERO)


def _only_follows(peek: Finding, finding: Finding) -> bool:
    """Insurance that was settled on the strength of the peek, to nobody's loss."""
    insurance = isinstance(finding.done, ev.Settle) and finding.done.wager == "insurance"
    early = finding.code is Code.SETTLED_EARLY and finding.line > peek.line
    return insurance and early and not finding.cost


def _never_settled(case: Case, wagers: list[Overdue]) -> None:
    table, first = case.table, wagers[0]
    if case.doubts(first.settle.seat, Code.CARD_NOT_DUE):
        case.lose(first.clause, first.settle, None)
        return
    seat, cost = first.settle.seat, -sum((gain(each.settle) for each in wagers), ZERO)
    if seat in case.now.withdrawn and (withdrawn := case.found(Code.ABSENT_CHIPS, seat=seat)):
        case.now.withdrawn.remove(seat)
        if not withdrawn.may_be_a_gap:  # it left nothing to settle
            case.amend(withdrawn, cost=withdrawn.cost + cost)
            return
        case.now.findings.remove(withdrawn)
    finding = case.finding(
        Code.NEVER_SETTLED,
        first.clause,
        first.settle,
        verdict=lambda rules: all(owed_on(table, rules, each.settle) is None for each in wagers),
        cost=cost,
        may_be_a_gap=True,
    )
    case.add(replace(finding, line=first.if_late.line, time=first.if_late.time))
    case.doubt_the_chips(seat)


def _price(case: Case, early: Finding) -> None:
    """The backers were settled with the holder, and as early."""
    assert isinstance(early.done, ev.Settle)
    table, hand = case.table, case.table.hand(early.done.seat, early.done.hand)
    if early.done.wager == "jackpot" and not owed_on(at_the_end(table), case.rules, early.done):
        case.amend(early, cost=max(gain(early.done), ZERO))  # a prize that was never won
        return
    needs_no_total = early.done.wager != "hand" or (hand and hand.blackjack)
    is_known = needs_no_total and (table.bank.cards[1:] or not bank.may_have_blackjack(table))
    if bank.draws_on(table.bank.total, case.rules) and not is_known:
        return
    place = early.done.seat, early.done.hand, early.done.wager
    made = [each for each in settled(case.shown()) if (each.seat, each.hand, each.wager) == place]
    case.amend(early, cost=sum((gain(each) - gain(as_owed(case, each)) for each in made), ZERO))

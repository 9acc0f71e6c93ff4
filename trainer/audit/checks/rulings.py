"""What may follow a supervisor's ruling without being a new finding."""

from typing import get_args

from msgspec.structs import replace

from trainer.audit.checks import remedies
from trainer.audit.checks.case import Case
from trainer.audit.findings import Code, Finding
from trainer.audit.rows import Row
from trainer.audit.unwritten_steps import same_wager
from trainer.game import bank, shoe
from trainer.game import events as ev
from trainer.game.cards import total
from trainer.game.clauses import Clause
from trainer.game.effects import apply
from trainer.game.insurance import is_late_on_its_ace
from trainer.game.irregularities import Mishap, OpenMishap, may_void, remedy
from trainer.game.money import ZERO
from trainer.game.procedure import objection
from trainer.game.table import Hand, Stage, Table
from trainer.play.cost import gain

_EVERY_MISHAP = (*get_args(Mishap), *get_args(OpenMishap))
_CARDS = (Code.CARD_NOT_DUE, Code.CARD_OUT_OF_ORDER, Code.HAND_PASSED_OVER)
_MONEY = (Code.WRONG_PAYMENT, Code.SETTLED_TWICE, Code.SETTLED_EARLY, Code.NO_SUCH_WAGER)


def ruling(case: Case, row: Row) -> None:
    now = case.now
    unheard = now.findings[now.heard :]
    if unheard and not now.mishap:
        now.ruled_on = remedies.mishap_in(case, unheard[-1])
    # One that only says what becomes of a loose card gives no leave for anything else.
    loose_card = now.mishap not in (None, "shoe_runs_out")
    if not loose_card or any(each.code is not Code.CARD_DRAWN_IN_ERROR for each in unheard):
        now.ruled = True
    now.mending, now.halted, now.heard = True, True, len(now.findings)
    _take_back(case)
    if case.found(Code.MISSED_BURN):
        case.state.burn_put_off = True
    # A bet or request that should have been refused may be let stand, cut down or undone.
    for each in now.findings:
        if each.code in (Code.BET_ACCEPTED, Code.REQUEST_ACCEPTED) and each.seat:
            now.excused.add(each.seat)


def _take_back(case: Case) -> None:
    """The hand stands as it was. Its stray cards may be burned, or be dealt again."""
    table, now, stray = case.table, case.now, case.now.stray
    if stray is None:
        return
    now.stray = None
    if hand := table.hand(stray.seat, stray.hand):
        now.set_aside += [
            ev.Deal(hand.seat, hand.number, card=c) for c in hand.cards[stray.keeps :]
        ]
        if box := table.boxes.get(stray.seat):
            for card in hand.cards[stray.keeps :]:
                del box.received[-1 - box.received[::-1].index(card)]
        del hand.cards[stray.keeps :]
        hand.total = total(hand.cards)
        hand.face_down &= set(range(stray.keeps))
    for each in now.set_aside:
        table.shoe.drawn -= 1
        if each.card:
            shoe.tally(case.state.seen, each.card, -1)


def explains_a_burn(case: Case, done: ev.Burn) -> bool:
    now = case.now
    if now.stray and not now.mending:
        case.report(Code.NO_RULING, Clause.STOP_AND_CALL, None, done, rests_on=())
        _take_back(case)
    if now.set_aside:
        now.set_aside.pop()
        return True
    return now.mending or (case.state.burn_put_off and case.table.stage is Stage.BETS)


def explains_late_insurance(case: Case, done: ev.Insure) -> bool:
    in_time = objection(replace(case.table, stage=Stage.DEAL), case.rules, done) is None
    missed = case.found(Code.INSURANCE_MISSED)
    offered_late = missed and is_late_on_its_ace(case.table, case.rules, done)
    return case.now.ruled and bool(in_time or offered_late)


def lets_the_card_stand(case: Case, done: ev.Settle) -> bool:
    """A player's stray card that was neither burned nor dealt again has stayed in the hand."""
    table, now = case.table, case.now
    for each in now.set_aside:
        again = any(each.card in hand.cards[2:] for hand in (table.bank, *table.hands()))
        if (each.seat, each.hand) == (done.seat, done.hand) and not again:
            now.set_aside.remove(each)
            apply(table, each)
            return True
    return False


def dead(case: Case, row: Row) -> None:
    assert row.seat
    if not (case.now.ruled or case.now.mending):
        case.report(Code.NO_RULING, Clause.STOP_AND_CALL, seat=row.seat)
    kill(case, row.seat)


def void(case: Case, row: Row) -> None:
    if not (case.now.ruled or case.now.mending):
        case.report(Code.NO_RULING, Clause.STOP_AND_CALL)
    _excuse_the_pushes(case)
    case.now.lost = case.now.voided = True


def note_a_return(case: Case, row: Row) -> None:
    """Pushes are judged one by one, until the last stake in play shows them to be a void."""
    now = case.now
    if not (now.halted and now.ruled) or now.lost or case.table.stage is Stage.BETS:
        return
    now.first_return = now.first_return or row.line
    may_be_void = is_undecided(case) or (now.ruled_on and may_void(case.rules, now.ruled_on))
    in_play = (h.unsettled("hand") or h.unsettled("insurance") for h in case.shown().hands())
    if may_be_void and not any(in_play):
        now.handed_back = True
        _excuse_the_pushes(case)


def _excuse_the_pushes(case: Case) -> None:
    """A supervisor may return even a stake that was lost. Only the choice to void is judged."""
    now = case.now
    if first := now.first_return:
        now.findings = [f for f in now.findings if f.line < first or f.code is Code.WRONG_REMEDY]


def leaves_nothing_to_settle(case: Case) -> bool:
    """Every stake has been handed back, or the house voids rounds and this one ends at a ruling."""
    now = case.now
    voids = any(remedy(case.rules, each)[0] == "void-round" for each in _EVERY_MISHAP)
    ends_early = not case.table.boxes or (voids and now.mending)
    return now.handed_back or (ends_early and is_undecided(case))


def is_undecided(case: Case) -> bool:
    """The bank has not played, or a ruling has halted its draw."""
    table, now = case.table, case.now
    halted = now.halted and (table.stage is Stage.BANK or bool(now.dead))
    return table.stage < Stage.BANK or (halted and bank.draws_on(table.bank.total, case.rules))


def kill(case: Case, seat: int) -> None:
    table = case.table
    table.boxes.pop(seat, None)
    if table.away.pop(seat, None):
        case.state.unsure.add(seat)
    table.latest = None
    case.now.dead.add(seat)
    case.now.overdue = [each for each in case.now.overdue if each.settle.seat != seat]


def lets_the_hand_go(case: Case, hand: Hand) -> bool:
    """The ruling has undone a request, and the log cannot say how. The box is no longer judged."""
    if hand.seat not in case.now.excused:
        return False
    kill(case, hand.seat)
    case.table.stage = max(case.table.stage, Stage.PLAY)
    return True


def explains_a_settlement(case: Case, done: ev.Settle) -> bool:
    table, now = case.table, case.now
    if done.outcome == "push" and (done.seat in now.dead or now.handed_back):
        return True
    if not now.ruled:
        return False
    if table.stage is Stage.BETS:  # the last round's payment, put right
        return True
    wager = table.wager_of(done)
    wrongs = [f for f in now.findings[: now.heard] if f.code in _MONEY and f.seat == done.seat]
    if wrongs and (wager is None or wager.outcome) and not _is_overdue(case, done):
        own = [each for each in wrongs if each.done and same_wager(each.done, done)]
        _put_right(case, (own or wrongs)[-1], done)
        return True
    if not wager or wager.outcome or done.outcome != "push":
        return False
    # The stake is handed back, so the hand is dead.
    if is_undecided(case):
        kill(case, done.seat)
        return True
    if case.found(*_CARDS, seat=done.seat):
        apply(table, done)
        return True
    return False


def _put_right(case: Case, wrong: Finding, done: ev.Settle) -> None:
    """By the difference, or by the whole settlement written again."""
    if done == wrong.due or gain(done) == -wrong.cost:
        case.amend(wrong, put_right=True)
    elif wrong.code is Code.WRONG_PAYMENT and not _is_a_step_back(wrong, done):
        case.report(
            Code.WRONG_REMEDY, Clause.WRONG_PAYMENT, None, done, rests_on=(), cost=gain(done)
        )
    case.doubt_the_chips(done.seat)


def _is_a_step_back(wrong: Finding, done: ev.Settle) -> bool:
    """The wrong settlement is undone, or a part of the difference is made up."""
    low, high = sorted((ZERO, -wrong.cost))
    unknown = done.amount is None or not wrong.cost
    return unknown or gain(done) == -gain(wrong.done) or low <= gain(done) <= high


def _is_overdue(case: Case, done: ev.Settle) -> bool:
    return any(same_wager(each.settle, done) for each in case.now.overdue)


def play_has_begun(table: Table) -> bool:
    return any(hand.said not in (None, "even-money") for hand in table.hands())

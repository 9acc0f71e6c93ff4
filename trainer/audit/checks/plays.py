"""Requests that the dealer accepted, and the peek."""

from trainer.audit.checks import rulings, too_soon
from trainer.audit.checks.case import Case
from trainer.audit.checks.short_deal import deal_is_missing
from trainer.audit.checks.skipped_steps import (
    catch_up,
    go_back,
    lacks_a_card,
    opening_is_unfinished,
    reopen,
)
from trainer.audit.findings import Code, Finding
from trainer.audit.rows import EVENT_OF, UNSEEN, Row
from trainer.audit.unwritten_steps import ahead, reach
from trainer.game import dealing
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.effects import apply
from trainer.game.procedure import objection
from trainer.game.rulings import Objection, Step
from trainer.game.table import Hand, Stage


def check_for_a_missed_peek(case: Case, done: ev.Deal | ev.Play) -> None:
    """A peek needs no row, but play that goes on against a blackjack shows that none was made."""
    table = case.table
    if done.seat == ev.BANK or not (table.bank.blackjack and table.bank.face_down):
        return
    if ahead(table, case.rules, done)[0].peeked:
        shown = table.bank.cards[0]
        case.report(
            Code.MISSED_PEEK,
            Clause.PEEK,
            ev.Peek(),
            done,
            lambda rules: dealing.peeks_under(shown, rules),
            seat=None,
        )
        table.peeked, table.stage = False, Stage.PLAY


def allow_for_wrong_facing(case: Case, done: ev.Play | ev.Settle) -> None:
    """A card dealt down in error is turned with no row, and a blackjack in view needs no peek."""
    table, exposed = case.table, case.now.exposed
    hand = table.hand(done.seat, done.hand)
    if done.seat in exposed and hand and UNSEEN not in hand.cards:
        hand.face_down.clear()
    settles = isinstance(done, ev.Settle) and done.wager == "hand"
    in_view = ev.BANK in exposed and table.bank.blackjack and table.stage is Stage.DEAL
    if in_view and settles and not (opening_is_unfinished(case) or (hand and hand.said)):
        apply(table, ev.Peek())


def play(case: Case, row: Row) -> None:
    table, done = case.table, EVENT_OF[row.action](row)
    if objection(table, case.rules, done) is None:
        apply(table, done)
        return
    if deal_is_missing(case, done):
        return
    hand = table.hand(done.seat, done.hand)
    if hand is None or lacks_a_card(hand):
        if not (hand and rulings.lets_the_hand_go(case, hand)):
            case.lose(Clause.TURN, ev.Deal(done.seat, done.hand) if hand else None, done)
        return
    go_back(case, done)
    allow_for_wrong_facing(case, done)
    check_for_a_missed_peek(case, done)
    due = reach(table, case.rules, done)[0]
    if done.word == "hit" and due == Step(ev.Deal(done.seat, done.hand), Clause.ABSENT_PLAY):
        return  # nobody asked, but the card is due
    refusal = objection(table, case.rules, done)
    if refusal and refusal.reason.code == "out-of-turn":
        catch_up(case, done)
        refusal = objection(table, case.rules, done)
    if case.now.lost or (refusal and _changes_nothing(hand, done, refusal)):
        return
    if refusal and not case.has_a_reading(done):
        _report(case, done, refusal)
    if not case.now.lost:
        case.go_on(done)


def _changes_nothing(hand: Hand, done: ev.Play, refusal: Objection) -> bool:
    """People write down a stand on a hand that has no choice left, and there is no harm in it."""
    if done.word != "stand" or refusal.clause is Clause.STAND:
        return False
    if refusal.reason.code == "holder-is-away":
        return True
    return refusal.reason.code != "out-of-turn" or hand.said is not None


def _report(case: Case, done: ev.Play, refusal: Objection) -> None:
    earlier = case.found(Code.REQUEST_ACCEPTED, seat=done.seat)
    if case.doubts(done.seat, Code.CARD_NOT_DUE):
        case.lose(refusal.clause, None, done)
    elif not (earlier and _is_more_of_the_same(earlier, done, refusal)):
        gap = refusal.reason.code == "out-of-turn"
        case.report_refusal(Code.REQUEST_ACCEPTED, refusal, done, may_be_a_gap=gap)


def _is_more_of_the_same(earlier: Finding, done: ev.Play, refusal: Objection) -> bool:
    same_hand = isinstance(earlier.done, ev.Play) and earlier.done.hand == done.hand
    whole_box = refusal.reason.code in ("out-of-turn", "holder-is-away")
    same_reason = earlier.reason is not None and earlier.reason.code == refusal.reason.code
    return same_reason and (same_hand or whole_box)


def other_request(case: Case, row: Row) -> None:
    done = EVENT_OF[row.action](row)
    if isinstance(done, ev.ComeBack) and done.seat not in case.table.away:
        return
    if refusal := objection(case.table, case.rules, done):
        case.report_refusal(Code.REQUEST_ACCEPTED, refusal, done)
        if isinstance(done, ev.ComeBack):
            case.state.unsure.add(done.seat)
    apply(case.table, done)


def peek(case: Case, row: Row) -> None:
    table, done = case.table, ev.Peek()
    if too_soon.peeks_too_soon(case) or deal_is_missing(case, done):
        return
    is_the_first, case.now.peek_written = not case.now.peek_written, True
    early = case.found(Code.SETTLED_EARLY, Code.CARD_NOT_TURNED)
    if early and is_the_first and table.peeked and not rulings.play_has_begun(table):
        reopen(case, since=early.line)  # the slip was to settle a wager before it
        table.latest = None
        return
    steps = reach(table, case.rules, done)
    if steps[0].chore != done and table.stage is Stage.DEAL and table.bank.face_down:
        shown = table.bank.cards[0]
        if dealing.peeks_under(shown, case.rules):  # before even money is paid
            apply(table, done)
            return
    if steps[0].chore != done and not case.found(Code.WRONG_FACING, seat=ev.BANK):
        case.report(Code.WRONG_PEEK, Clause.PEEK, None, done)
    if table.bank.face_down:
        apply(table, done)

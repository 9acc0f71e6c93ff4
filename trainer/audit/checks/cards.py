"""Cards dealt and turned."""

from functools import partial

from trainer.audit.checks import bets, plays, rulings, shoe, short_deal, too_soon
from trainer.audit.checks.case import Case
from trainer.audit.checks.skipped_steps import (
    catch_up,
    go_back,
    lacks_a_card,
    opening_is_unfinished,
    turn_late,
)
from trainer.audit.findings import Code
from trainer.audit.rows import EVENT_OF, UNSEEN, Row
from trainer.audit.state import Stray
from trainer.audit.unwritten_steps import reach
from trainer.game import absent
from trainer.game import events as ev
from trainer.game.cards import Card, total
from trainer.game.clauses import Clause
from trainer.game.dealing import peeks_under
from trainer.game.effects import apply
from trainer.game.procedure import objection
from trainer.game.rulings import Step
from trainer.game.table import Hand, Stage

_BETS = Stage.BETS


def deal(case: Case, row: Row) -> None:
    table, done = case.table, EVENT_OF[row.action](row)
    if table.stage is _BETS:
        bets.close(case, done)
    if row.card:
        shoe.count(case, row.card, done)
    if case.now.cards_awaited:
        too_soon.see_the_card(case, done)
    steps = reach(table, case.rules, done)
    if steps and steps[0].chore == ev.Deal(done.seat, done.hand, done.down):
        apply(table, done)
    else:
        _out_of_course(case, done)


def _out_of_course(case: Case, done: ev.Deal) -> None:
    table = case.table
    hand = table.hand(done.seat, done.hand)
    if hand is None or not table.boxes:
        _to_no_hand(case, done)
        return
    too_soon.go_on_from_the_peek(case)
    if step := opening_is_unfinished(case):
        _in_the_opening(case, step, hand, done)
        return
    if short_deal.is_the_late_hole_card(case, done):
        apply(table, done)
        return
    short_deal.pass_the_short_boxes(case, done)
    if case.now.lost:
        return
    go_back(case, done)
    plays.check_for_a_missed_peek(case, done)
    if not _has_a_claim(case, hand) or case.has_a_reading(done):
        steps = reach(table, case.rules, done)
    else:
        steps = catch_up(case, done)
    if case.now.lost:
        return
    step = steps[0]
    if objection(table, case.rules, done) is None or case.has_a_reading(done):
        apply(table, done)
    elif not _faces_the_wrong_way(case, step, done):
        _not_due(case, step, hand, done)


def _has_a_claim(case: Case, hand: Hand) -> bool:
    """Whether the hand gets a card unasked, once its turn comes."""
    if hand is case.table.bank or len(hand.cards) < 2:
        return True
    away = case.table.boxes[hand.seat].absent
    return away and isinstance(absent.play_due(hand, case.rules)[0].chore, ev.Deal)


def _faces_the_wrong_way(case: Case, step: Step, done: ev.Deal) -> bool:
    if step.chore != ev.Deal(done.seat, done.hand, not done.down):
        return False
    swapped = step.clause is Clause.HOLE_CARD and 0 in case.table.bank.face_down
    if not (swapped and case.found(Code.WRONG_FACING, seat=ev.BANK)):
        case.report(Code.WRONG_FACING, step.clause, step.chore, done)
    case.now.exposed.add(done.seat)
    apply(case.table, done)
    return True


def _to_no_hand(case: Case, done: ev.Deal) -> None:
    table = case.table
    table.shoe.drawn += 1
    if done.seat in table.boxes or not table.boxes:
        case.lose(Clause.SPLIT if table.boxes else Clause.DEAL_ORDER, None, done)
    elif not case.found(Code.CARD_TO_EMPTY_BOX, seat=done.seat):
        if done.seat in case.now.dead or case.doubts(done.seat):
            case.lose(Clause.DEAL_ORDER, None, done)
            return
        case.report(
            Code.CARD_TO_EMPTY_BOX, Clause.DEAL_ORDER, None, done, rests_on=(), may_be_a_gap=True
        )
        case.now.stray = Stray(done.seat, done.hand, 0)
        case.now.set_aside.append(done)
    else:
        case.now.set_aside.append(done)


def _in_the_opening(case: Case, step: Step, hand: Hand, done: ev.Deal) -> None:
    """After one card out of order there is no order left to keep, so the rest is not judged."""
    table = case.table
    late_bet = (found := case.found(Code.BET_ACCEPTED)) and found.clause is Clause.PLACING
    muddled = case.found(Code.CARD_OUT_OF_ORDER) or late_bet
    if not muddled and _faces_the_wrong_way(case, step, done):
        return
    if step.chore == ev.Deal(done.seat, done.hand, done.down):
        catch_up(case, done)  # past any insurance that the last card decided
    elif not muddled:
        case.report(Code.CARD_OUT_OF_ORDER, step.clause, step.chore, done, may_be_a_gap=True)
    if len(hand.cards) >= 2:
        case.now.stray = case.now.stray or Stray(done.seat, done.hand, len(hand.cards))
    apply(table, done)
    table.stage = Stage.DEAL


def _not_due(case: Case, step: Step, hand: Hand, done: ev.Deal) -> None:
    table, now, stage = case.table, case.now, case.table.stage
    if hand is table.bank and not done.down:
        if not case.found(Code.BANK_OVERDREW):
            clause = step.clause if isinstance(step.chore, ev.Stop) else Clause.BANK_DRAW
            case.report(Code.BANK_OVERDREW, clause, ev.Stop(ev.BANK), done)
        now.stray = now.stray or Stray(ev.BANK, 1, len(hand.cards))
    elif hand is not table.bank and lacks_a_card(hand):
        if not case.found(seat=done.seat):
            case.report(Code.CARD_OUT_OF_ORDER, step.clause, step.chore, done, may_be_a_gap=True)
    else:
        unheard = step.chore == ev.Ask(done.seat, done.hand)
        if not case.found(Code.CARD_NOT_DUE, seat=done.seat):
            clause = _clause_against(case, hand)
            instead = step.chore if unheard else None
            case.report(Code.CARD_NOT_DUE, clause, instead, done, may_be_a_gap=unheard)
        if not (now.stray and now.stray.seat == done.seat):
            now.stray = Stray(done.seat, done.hand, len(hand.cards))
    apply(table, done)
    if done.down:
        now.exposed.add(done.seat)
        if hand is table.bank:
            table.stage = stage


def _clause_against(case: Case, hand: Hand) -> Clause:
    if hand is case.table.bank:
        return Clause.HOLE_CARD
    refusal = objection(case.table, case.rules, ev.Play(hand.seat, "hit", hand.number))
    return refusal.clause if refusal else Clause.TURN


def reveal(case: Case, row: Row) -> None:
    table, done = case.table, EVENT_OF["reveal"](row)
    hand = table.hand(done.seat, done.hand)
    if hand is None:
        case.lose(Clause.DEAL_ORDER, None, done)
        return
    if hand.face_down and (row.card or UNSEEN in hand.cards):
        _name_the_card(case, hand, row.card, done)
    if case.now.lost or short_deal.deal_is_missing(case, done):
        return
    cut_short = case.now.dealt_short or case.now.peeked_early
    if hand is table.bank and cut_short and len(hand.cards) < 2:
        case.lose(Clause.HOLE_CARD, None, done)  # so it was dealt, and only its row is missing
        return
    if not hand.face_down:
        turn_late(case, done)
        return
    steps = reach(table, case.rules, done)
    if steps[0].chore != done and table.stage is not Stage.SETTLE:  # then, doubles in any order
        if done.seat in case.now.exposed:
            hand.face_down.clear()
            return
        steps = catch_up(case, done)
        refusal = None if case.now.lost else objection(table, case.rules, done)
        if refusal and done.seat == ev.BANK:
            _turned_before_the_boxes_have_played(case, steps[0], done)
            return
        if refusal and not case.found(seat=done.seat):
            case.report(Code.TURNED_EARLY, Clause.DOUBLE, steps[0].chore, done, may_be_a_gap=True)
    apply(table, done)


def _turned_before_the_boxes_have_played(case: Case, step: Step, done: ev.Reveal) -> None:
    """They may yet have their turns, or they may not."""
    seat = getattr(step.chore, "seat", None)
    if seat is None or not case.found(seat=seat):
        # The rule that is broken may be that of the last box, and not of the hole card.
        last = seat == next(reversed(case.table.boxes)) or step.clause is Clause.ABSENT_PLAY
        code = Code.HAND_PASSED_OVER if last else Code.TURNED_EARLY
        clause, seat = (step.clause, seat) if last else (Clause.HOLE_CARD, ev.BANK)
        case.report(code, clause, step.chore, done, seat=seat, may_be_a_gap=True)
    case.table.bank.face_down.clear()
    case.table.latest, case.now.turned_early = None, True


def _name_the_card(case: Case, hand: Hand, card: Card | None, done: ev.Reveal) -> None:
    table, position = case.table, min(hand.face_down)
    known = hand.cards[position]
    if card is None or (known != UNSEEN and known.rank != card.rank):
        case.lose(Clause.HOLE_CARD, None, done)
    elif known == UNSEEN:
        shoe.count(case, card, done)
        hand.cards[position] = card
        hand.total = total(hand.cards)
        if box := table.boxes.get(hand.seat):
            box.received[box.received.index(UNSEEN)] = card
        elif table.peeked and hand.blackjack and rulings.play_has_begun(table):
            verdict = partial(peeks_under, hand.cards[0])
            case.report(Code.MISSED_PEEK, Clause.PEEK, ev.Peek(), verdict=verdict)

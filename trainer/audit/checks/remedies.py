"""Whether the row that follows a ruling goes against the remedy that the house has set."""

from trainer.audit.checks.case import Case
from trainer.audit.findings import Code, Finding
from trainer.audit.rows import CUTTING, EVENT_OF, LIMITS, MAKING_UP, MISHAPS, OUTCOMES, Row
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.irregularities import AnyMishap, may_void, remedy
from trainer.game.table import Table

_WITHOUT_PLAY = ("push", "dead", "shoe", "burn", "pool", *LIMITS, *MAKING_UP, *CUTTING)
_BY_CODE: dict[Code, AnyMishap] = {
    Code.BANK_OVERDREW: "bank_overdraws",
    Code.CARD_TO_EMPTY_BOX: "empty_box",
    Code.INSURANCE_MISSED: "insurance_missed",
    Code.MISSED_BURN: "burn_missed",
    Code.WRONG_PAYMENT: "wrong_payment",
}


def mishap_in(case: Case, finding: Finding) -> AnyMishap | None:
    """None for a mistake that the rulebook has no remedy for."""
    code, due, done = finding.code, finding.due, finding.done
    if code is Code.CARD_OUT_OF_ORDER and isinstance(due, ev.Deal):
        return _missed_in_the_deal(case, due.seat)
    if code is Code.CARD_NOT_DUE and isinstance(done, ev.Deal):
        hand = case.table.hand(done.seat, done.hand)
        return "card_after_stand" if hand and hand.said == "stand" else None
    if code in (Code.TURNED_EARLY, Code.WRONG_FACING) and finding.clause is Clause.HOLE_CARD:
        return "hole_card_shown"
    if code is Code.BET_ACCEPTED and isinstance(done, ev.ChangeBet):
        return "bet_changed" if finding.clause is Clause.PLACING else None
    return _BY_CODE.get(code)


def _missed_in_the_deal(case: Case, seat: int) -> AnyMishap | None:
    if seat == ev.BANK:
        return None if case.table.bank.cards else "bank_missed"
    short = case.short_boxes()
    if [box.seat for box in short] != [seat]:  # the deal is still under way, or has made up for it
        return None
    return "box_short" if short[0].received else "box_missed"


def check(case: Case, kind: AnyMishap, row: Row) -> None:
    ordered, clause = remedy(case.rules, kind)
    case.now.ruled_on = None
    if may_void(case.rules, kind) and row.action in _WITHOUT_PLAY:
        case.now.ruled_on = kind  # only a later row can show that play went on
    elif ordered and not _fits(case.table, kind, ordered, row):
        setting = f"remedy_{kind}"
        case.report(Code.WRONG_REMEDY, clause, rests_on=(setting,) * case.book.assumes(setting))


def _fits(table: Table, kind: AnyMishap, ordered: str, row: Row) -> bool:
    action = row.action
    if action == "void" or ordered == "void-round":
        return (action, ordered) == ("void", "void-round")
    if ordered == "reshuffle":
        return action in ("shoe", *MAKING_UP)
    if action == "dead":
        return ordered == "dead-hand"
    if ordered == "burn":  # a stray card that leaves the hand needs no row to say where it went
        return action == "burn" or kind not in MISHAPS.values()
    if ordered == "next-card":
        return action != "burn"
    if ordered == "dead-hand" and action == "deal" and row.seat in table.boxes:
        return len(table.boxes[row.seat].received) >= 2
    return ordered != "play-on" or not _mends(table, kind, row)


def _mends(table: Table, kind: AnyMishap, row: Row) -> bool:
    if kind == "wrong_payment" and row.action in OUTCOMES:
        wager = table.wager_of(EVENT_OF[row.action](row))
        return bool(wager and wager.outcome)
    if kind == "insurance_missed":
        return (row.action, row.wager) == ("bet", "insurance")
    return (kind, row.action) == ("burn_missed", "burn")

"""Irregularities that have a row of their own: a ruling must follow, then the house's remedy."""

from trainer.audit.checks import remedies
from trainer.audit.checks.case import Case
from trainer.audit.findings import Code
from trainer.audit.rows import CUTTING, MAKING_UP, MISHAPS, Row
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.irregularities import remedy

_REMEDIES = frozenset(("burn", "dead", "void", "shoe", "ruling", *MAKING_UP, *CUTTING))


def mishap(case: Case, row: Row) -> None:
    case.now.mishap = kind = MISHAPS[row.action]
    if kind in ("unseen_card", "seen_card"):
        case.report(Code.CARD_DRAWN_IN_ERROR, remedy(case.rules, kind)[1])


def insurance_missed(case: Case, row: Row) -> None:
    """An offer has no row, so only a row of its own can tell that none was made."""
    case.report(Code.INSURANCE_MISSED, Clause.INSURANCE, ev.OfferInsurance(row.seat or None))


def follow(case: Case, row: Row) -> None:
    """Hears each row that follows a mishap or a ruling, before it is audited."""
    now = case.now
    if now.mishap and row.action != "ruling":
        if now.mending:
            remedies.check(case, now.mishap, row)
            if now.mishap == "shoe_runs_out":
                case.state.seen.clear()
        else:
            case.report(Code.NO_RULING, Clause.STOP_AND_CALL)
            now.mending = True
        now.mishap = None
    elif now.ruled_on and row.action != "ruling":
        remedies.check(case, now.ruled_on, row)
    now.mending = now.mending and row.action in _REMEDIES
    if row.action not in _REMEDIES and row.action != "push":
        now.halted, now.first_return = False, 0

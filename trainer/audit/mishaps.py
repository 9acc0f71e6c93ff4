"""Irregularities that have a row of their own: a ruling must follow, then the house's remedy."""

from trainer.audit.case import Case
from trainer.audit.findings import Code
from trainer.audit.rows import CUTTING, MAKING_UP, MISHAPS, Row
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.irregularities import Mishap, remedy
from trainer.game.settings import Settings

_REMEDIES = frozenset(("burn", "dead", "shoe", "ruling", *MAKING_UP, *CUTTING))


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
            _check_the_remedy(case, now.mishap, row)
        else:
            case.report(Code.NO_RULING, Clause.STOP_AND_CALL)
            now.mending = True
        now.mishap = None
    now.mending = now.mending and row.action in _REMEDIES


def _check_the_remedy(case: Case, kind: Mishap, row: Row) -> None:
    def verdict(rules: Settings) -> bool:
        ordered = remedy(rules, kind)[0]
        if ordered in ("burn", "next-card"):
            return (row.action == "burn") == (ordered == "burn")
        return ordered != "reshuffle" or row.action in ("shoe", *MAKING_UP)

    if not verdict(case.rules):
        case.report(Code.WRONG_REMEDY, remedy(case.rules, kind)[1], verdict=verdict)
    if kind == "shoe_runs_out":
        case.state.seen.clear()

"""The check that each action of a log gets."""

from collections.abc import Callable

from msgspec.structs import replace

from trainer.audit import rows as log
from trainer.audit.checks import (
    absences,
    bets,
    cards,
    mishaps,
    plays,
    ritual,
    rulings,
    settlements,
    shoe,
)
from trainer.audit.checks.case import Case
from trainer.audit.findings import Code
from trainer.audit.rows import Row
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.effects import apply
from trainer.game.table import Stage

MOST_ROWS_A_ROUND = 2_000
_LASTING = frozenset((*log.LIMITS, "pool", "change-dealer", "shoe"))


def _limit(case: Case, row: Row) -> None:
    case.table.limits = replace(case.table.limits, **{log.LIMITS[row.action]: row.amount})


def _pool(case: Case, row: Row) -> None:
    case.table.pool = row.amount


def change_dealer(case: Case, row: Row) -> None:
    apply(case.table, ev.ChangeDealer())


def _shoe(case: Case, row: Row) -> None:
    now = case.now
    if case.table.stage > Stage.BETS and not (now.mending or now.lost):
        case.report(Code.NO_RULING, Clause.SHOE_RUNS_OUT)
        now.mending = True
    burned = case.table.burned
    ritual.begin(case, row)
    if now.mending:  # the round goes on, so a burn that took the last card still counts
        case.table.burned = burned


CHECKS: dict[str, Callable[[Case, Row], None]] = {
    **dict.fromkeys(log.LIMITS, _limit),
    **dict.fromkeys(log.MAKING_UP, ritual.make_up),
    **dict.fromkeys(log.CUTTING, ritual.cutting),
    **dict.fromkeys((*log.BETS, "change-bet"), bets.bet),
    **dict.fromkeys(log.PLAYS, plays.play),
    **dict.fromkeys((*log.CONDUCT, "back"), plays.other_request),
    **dict.fromkeys(log.OUTCOMES, settlements.settle),
    **dict.fromkeys(log.MISHAPS, mishaps.mishap),
    **dict.fromkeys(("deal", "deal-down"), cards.deal),
    **dict.fromkeys(("forfeit", "hand-back"), absences.withdraw),
    "pool": _pool,
    "change-dealer": change_dealer,
    "shoe": _shoe,
    "burn": shoe.burn,
    "absent": absences.stake,
    "peek": plays.peek,
    "reveal": cards.reveal,
    "ruling": rulings.ruling,
    "dead": rulings.dead,
    "void": rulings.void,
    "insurance-missed": mishaps.insurance_missed,
}


def check_with_care(case: Case, row: Row) -> None:
    """For a round that is lost or too long, or has had a mishap or a ruling."""
    now = case.now
    if now.rows > MOST_ROWS_A_ROUND and not now.lost:
        case.lose(Clause.DEAL_ORDER, None, None)
    now.voided = now.voided and row.action in log.OUTCOMES
    if not now.lost:
        mishaps.follow(case, row)
    unjudged = now.lost or (row.seat in now.dead and row.seat in now.excused)
    if row.action in _LASTING or not unjudged:
        CHECKS[row.action](case, row)
        if row.action in ("push", "dead"):
            rulings.note_a_return(case, row)
    elif row.seat and row.action in log.OUTCOMES:
        settlements.settle_off_the_cards(case, row)

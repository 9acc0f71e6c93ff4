"""A settlement or a peek that comes while a card is still due.

Rows that are missing would begin the same way. So the finding is in doubt until the card comes, and
gives way to a `round-lost` if it never does.
"""

from trainer.audit.checks.amounts import DECIDED_BY, owed_on
from trainer.audit.checks.case import Case
from trainer.audit.checks.skipped_steps import lacks_a_card, opening_is_unfinished
from trainer.audit.findings import Code, Finding
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.effects import apply
from trainer.game.table import Stage


def _was_in_order(case: Case) -> bool:
    return not (case.now.ruled or case.found(Code.CARD_OUT_OF_ORDER))


def _may_still_play(case: Case) -> bool:
    return case.table.stage is Stage.PLAY and not case.now.turned_early


def settles_too_soon(case: Case, done: ev.Settle) -> bool:
    table = case.table
    hand, wager = table.hand(done.seat, done.hand), table.wager_of(done)
    if not (hand and hand.cards and wager and _was_in_order(case)) or wager.outcome:
        return False
    if step := opening_is_unfinished(case):
        awaited = step.chore
    elif lacks_a_card(hand) and _may_still_play(case):
        awaited = ev.Deal(done.seat, done.hand)
    else:
        return False
    if done.wager == "insurance" and owed_on(table, case.rules, done):
        return False
    if not case.found(Code.SETTLED_EARLY, seat=done.seat):
        case.report(Code.SETTLED_EARLY, DECIDED_BY[done.wager], awaited, done, may_be_a_gap=True)
        case.now.cards_awaited = True
    case.doubt_the_chips(done.seat)
    apply(table, done)
    return True


def peeks_too_soon(case: Case) -> bool:
    if not (case.table.boxes and _was_in_order(case) and (step := opening_is_unfinished(case))):
        return False
    if not case.found(Code.WRONG_PEEK):
        case.report(Code.WRONG_PEEK, Clause.PEEK, step.chore, ev.Peek(), may_be_a_gap=True)
    case.now.cards_awaited = case.now.peeked_early = True
    return True


def go_on_from_the_peek(case: Case) -> None:
    """The dealer took the deal for finished, so a box gets what it lacks when its turn comes."""
    if case.now.peeked_early and case.table.stage is Stage.DEAL and opening_is_unfinished(case):
        apply(case.table, ev.Peek())


def see_the_card(case: Case, done: ev.Deal) -> None:
    """It was not dealt before, so no row of it is missing."""
    for each in [each for each in case.now.findings if _awaits(each, done)]:
        case.amend(each, may_be_a_gap=False)


def _awaits(finding: Finding, done: ev.Deal) -> bool:
    due, hasty = finding.due, finding.code in (Code.SETTLED_EARLY, Code.WRONG_PEEK)
    return hasty and isinstance(due, ev.Deal) and (due.seat, due.hand) == (done.seat, done.hand)

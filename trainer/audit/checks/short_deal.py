"""Play that begins before the opening deal is whole: a card was left out, or only its row."""

from trainer.audit.checks import rulings, too_soon
from trainer.audit.checks.case import Case
from trainer.audit.checks.skipped_steps import opening_is_unfinished
from trainer.audit.findings import Code
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.table import Box, Stage


def deal_is_missing(case: Case, done: ev.Event | None) -> bool:
    """Whether the round is lost for it."""
    if done:
        too_soon.go_on_from_the_peek(case)
    while step := opening_is_unfinished(case):
        if _may_yet_be_dealt(case, done):
            if not case.found(Code.CARD_OUT_OF_ORDER):
                facts = {"seat": getattr(step.chore, "seat", None), "may_be_a_gap": True}
                case.report(Code.CARD_OUT_OF_ORDER, step.clause, step.chore, done, **facts)
            case.table.stage, case.now.dealt_short = Stage.PLAY, True
        elif not _dies(case, next(iter(case.short_boxes()), None), done):
            case.lose(step.clause, step.chore, done)
            return True
    pass_the_short_boxes(case, done)
    if not (case.table.boxes or case.now.lost):
        case.lose(Clause.DEAL_ORDER, None, done)
    return case.now.lost


def pass_the_short_boxes(case: Case, done: ev.Event | None) -> None:
    """Those whose turn has gone by, and which still lack a card."""
    if case.now.dealt_short:
        seat = getattr(done, "seat", None)
        for box in case.short_boxes():
            if (not seat or seat > box.seat) and not (case.now.lost or _dies(case, box, done)):
                case.lose(Clause.DEAL_ORDER, ev.Deal(box.seat), done)


def is_the_late_hole_card(case: Case, done: ev.Deal) -> bool:
    lacks_it = case.rules.hole_card and len(case.table.bank.cards) == 1
    return case.now.dealt_short and lacks_it and done.seat == ev.BANK and done.down


def _may_yet_be_dealt(case: Case, done: ev.Event | None) -> bool:
    """Such a slip is often seen only once the boxes before it have played."""
    bank = case.table.bank
    if not isinstance(done, ev.Play) or done.word == "even-money":
        return False
    if not bank.cards or 0 in bank.face_down:
        return False
    # An absent box draws unasked, so its draw could not be told from the card that it lacks.
    return all(box.seat > done.seat and not box.absent for box in case.short_boxes())


def _dies(case: Case, box: Box | None, done: ev.Event | None) -> bool:
    """Play goes on without it, after a ruling or with no cards: one lost row leaves it a card."""
    if box is None or not case.now.findings:
        return False
    skipped = not box.received and done is not None and getattr(done, "seat", None) != box.seat
    if case.now.ruled or (skipped and case.found(Code.CARD_OUT_OF_ORDER)):
        rulings.kill(case, box.seat)
        return True
    return False

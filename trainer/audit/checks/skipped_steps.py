"""A row that belongs to a later step: report what was passed over, once, and catch up with it."""

from trainer.audit.checks import absences, rulings
from trainer.audit.checks.amounts import DECIDED_BY
from trainer.audit.checks.case import Case
from trainer.audit.findings import Code, Finding
from trainer.audit.rows import UNSEEN
from trainer.audit.state import Overdue
from trainer.audit.unwritten_steps import ahead, allowed, reach, same_wager
from trainer.game import bank, dealing
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.effects import apply
from trainer.game.procedure import objection
from trainer.game.rulings import Step, Steps
from trainer.game.settings import Settings
from trainer.game.settling import due_on
from trainer.game.table import Hand, Stage

_Located = ev.Deal | ev.Play | ev.Reveal | ev.Settle | ev.Ask


def lacks_a_card(hand: Hand) -> bool:
    return hand.wants_card or len(hand.cards) < 2


def opening_is_unfinished(case: Case) -> Step | None:
    if case.table.stage > Stage.DEAL:
        return None
    steps = dealing.due(case.table, case.rules)
    while steps and isinstance(steps[0].chore, ev.OfferInsurance):
        apply(case.table, steps[0].chore)
        steps = dealing.due(case.table, case.rules)
    return steps[0] if steps and isinstance(steps[0].chore, ev.Deal) else None


def catch_up(case: Case, event: ev.Event, written: ev.Event | None = None) -> Steps:
    """What is due once all that the event has left behind is passed over.

    Where the event only stands in for the row, findings quote what was `written`.
    """
    done = None if isinstance(event, ev.Clear) else written or event
    table, told = case.table, len(case.now.findings)
    while (steps := reach(table, case.rules, event)) and not case.now.lost:
        if not _is_behind(case, steps, event) or objection(table, case.rules, event) is None:
            break
        _pass_over(case, steps, event, done, quietly=len(case.now.findings) > told)
    return steps


def _is_behind(case: Case, steps: Steps, event: ev.Event) -> bool:
    chore = steps[0].chore
    if isinstance(event, ev.Clear):
        return not isinstance(chore, ev.Clear)
    if not (isinstance(chore, _Located) and isinstance(event, _Located)):
        return False
    if any(same_wager(step.chore, event) or step.chore == event for step in steps):
        return False
    if case.table.stage is Stage.SETTLE:
        return isinstance(event, ev.Settle)
    if isinstance(chore, ev.Settle):
        return not isinstance(event, ev.Settle) or event.wager == "hand"
    if chore.seat == ev.BANK:
        draws = isinstance(event, ev.Deal) and event.seat == ev.BANK and not event.down
        return isinstance(event, ev.Settle) or (draws and isinstance(chore, ev.Reveal))
    if isinstance(event, ev.Settle):
        hand = case.table.hand(event.seat, event.hand)
        return case.now.turned_early and not (hand and due_on(case.table, case.rules, hand))
    if isinstance(event, ev.Reveal):
        return False
    if event.seat == ev.BANK:
        return not (isinstance(event, ev.Deal) and event.down)
    if steps[0].clause is Clause.SPLIT and isinstance(event, ev.Deal) and event.seat == chore.seat:
        return False  # the second cards of a split, in the wrong order
    return (chore.seat, chore.hand) < (event.seat, event.hand)


def _pass_over(
    case: Case, steps: Steps, event: ev.Event, done: ev.Event | None, quietly: bool
) -> None:
    chore, clause = steps[0].chore, steps[0].clause
    if isinstance(chore, ev.Settle):
        _put_off(case, steps, event, done)
    elif isinstance(chore, ev.Forfeit):
        absences.left_on_the_table(case, chore, clause)
    elif isinstance(chore, ev.Reveal):
        _leave_unturned(case, chore, clause, done, quietly)
    elif done is None or not isinstance(chore, ev.Ask | ev.Deal):
        case.lose(clause, chore, done)
    elif chore.seat == ev.BANK:
        _stop_the_bank(case, steps[0], done, quietly)
    else:
        _pass_the_hand(case, chore, clause, done, quietly)


def _put_off(case: Case, steps: Steps, event: ev.Event, done: ev.Event | None) -> None:
    """The wagers are marked as settled, so that the engine looks past them."""
    table, overdue = case.table, case.now.overdue
    at_the_end = table.stage is Stage.SETTLE
    for step in steps:
        if isinstance(step.chore, ev.Settle) and (wager := table.wager_of(step.chore)):
            if overdue and overdue[-1].if_late.line == case.state.row.line and done:
                if_late = overdue[-1].if_late
            else:
                if_late = case.finding(
                    Code.SETTLED_LATE,
                    Clause.SETTLING_ORDER if at_the_end else step.clause,
                    step.chore,
                    done,
                    lambda rules: (
                        _any_order(case, rules) if at_the_end else allowed(table, rules, event)
                    ),
                    seat=step.chore.seat,
                )
            overdue.append(Overdue(step.chore, step.clause, if_late))
            wager.outcome = "push"


def _any_order(case: Case, rules: Settings) -> bool:
    """Whether the row's own seat is among those that may be settled now."""
    steps = ahead(case.table, rules, ev.Clear())[1]
    return any(getattr(step.chore, "seat", None) == case.state.row.seat for step in steps)


def _leave_unturned(
    case: Case, chore: ev.Reveal, clause: Clause, done: ev.Event | None, quietly: bool
) -> None:
    table = case.table
    hand = table.hand(chore.seat, chore.hand)
    assert hand
    cut_short = done is None and chore.seat == ev.BANK and any(map(bank.in_play, table.hands()))
    if cut_short or UNSEEN in hand.cards:
        case.lose(clause, chore, done)
        return
    elsewhere = chore.seat != ev.BANK and getattr(done, "seat", None) != chore.seat
    if not (quietly or elsewhere or chore.seat in case.now.exposed):
        case.report(Code.CARD_NOT_TURNED, clause, chore, done, seat=chore.seat, may_be_a_gap=True)
    apply(table, chore)


def _stop_the_bank(case: Case, step: Step, done: ev.Event, quietly: bool) -> None:
    table, findings = case.table, case.now.findings
    for turned in [each for each in findings if each.code is Code.TURNED_EARLY]:
        if turned.due == step.chore and turned.seat != ev.BANK:
            findings.remove(turned)  # that was the start of the settling
    if not (quietly or case.found(Code.BANK_STOPPED_SHORT)):
        case.report(
            Code.BANK_STOPPED_SHORT,
            step.clause,
            step.chore,
            done,
            lambda rules: bank.due(table, rules)[0].chore == step.chore,
            seat=ev.BANK,
            may_be_a_gap=True,
        )
    apply(table, ev.Stop(ev.BANK))


def _pass_the_hand(
    case: Case, chore: ev.Ask | ev.Deal, clause: Clause, done: ev.Event, quietly: bool
) -> None:
    hand = case.table.hand(chore.seat, chore.hand)
    assert hand
    if lacks_a_card(hand):
        if not rulings.lets_the_hand_go(case, hand):
            case.lose(clause, chore, done)
        return
    missed = case.found(Code.CARD_OUT_OF_ORDER)
    if missed and isinstance(chore, ev.Deal) and missed.due == chore and not case.now.ruled:
        case.lose(clause, chore, done)  # an absent box's draw was taken for the card that it lacks
        return
    if not (quietly or case.now.turned_early or case.found(seat=chore.seat)):
        case.report(Code.HAND_PASSED_OVER, clause, chore, done, seat=chore.seat, may_be_a_gap=True)
    hand.said = "stand"
    case.now.passed.append((chore.seat, chore.hand))


def go_back(case: Case, event: ev.Deal | ev.Play) -> None:
    """The dealer returns to a hand, or to the bank, that was left too soon. That is no new slip."""
    table, now = case.table, case.now
    hand = table.hand(event.seat, event.hand)
    if hand and (event.seat, event.hand) in now.passed:
        now.passed.remove((event.seat, event.hand))
        hand.said, table.stage = None, min(table.stage, Stage.PLAY)
        left = case.found(Code.HAND_PASSED_OVER, seat=event.seat)
        if left and isinstance(left.done, ev.Deal) and left.done.seat == event.seat:
            # It had its turn after all: the split's next hand got its second card too soon.
            case.amend(left, code=Code.CARD_OUT_OF_ORDER, clause=Clause.SPLIT, may_be_a_gap=False)
    elif hand is table.bank and table.stage is Stage.SETTLE and now.findings:
        table.stage = Stage.BANK
        if isinstance(bank.due(case.shown(), case.rules)[0].chore, ev.Deal):
            reopen(case, since=0)
            _draw_late(case)


def _draw_late(case: Case) -> None:
    """The bank draws after all, so a wager that was settled amiss was settled too soon."""
    short = case.found(Code.BANK_STOPPED_SHORT)
    wrong = short and next(
        (f for f in case.now.findings if (f.code, f.done) == (Code.WRONG_PAYMENT, short.done)), None
    )
    if short and wrong and not case.now.ruled:
        _was_settled_early(case, short)


def turn_late(case: Case, done: ev.Reveal) -> None:
    """The hole card is turned after all, so the slip was to settle a wager before that."""
    unturned = case.found(Code.CARD_NOT_TURNED, seat=ev.BANK)
    if done.seat == ev.BANK and unturned and isinstance(unturned.done, ev.Settle):
        _was_settled_early(case, unturned)
        reopen(case, since=unturned.line)
        case.table.stage = Stage.BANK


def _was_settled_early(case: Case, skipped: Finding) -> None:
    now, early = case.now, skipped.done
    assert isinstance(early, ev.Settle)
    facts = {"due": None, "seat": early.seat, "rests_on": (), "may_be_a_gap": False}
    case.amend(skipped, code=Code.SETTLED_EARLY, clause=DECIDED_BY[early.wager], **facts)
    now.findings = [f for f in now.findings if (f.code, f.done) != (Code.WRONG_PAYMENT, early)]
    case.doubt_the_chips(early.seat)


def reopen(case: Case, since: int) -> None:
    """Wagers that were put off from this line on are not late."""
    for each in [each for each in case.now.overdue if each.if_late.line >= since]:
        case.now.overdue.remove(each)
        if wager := case.table.wager_of(each.settle):
            wager.outcome = None

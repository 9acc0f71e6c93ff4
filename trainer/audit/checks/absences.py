"""The chips of a holder who is away: what rides, and what goes to the bank."""

from msgspec.structs import replace

from trainer.audit.checks.case import Case
from trainer.audit.findings import Code
from trainer.audit.rows import Row
from trainer.audit.unwritten_steps import reach
from trainer.game import absent
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.effects import apply
from trainer.game.money import ZERO
from trainer.game.procedure import objection
from trainer.game.settings import Settings
from trainer.game.table import Stage, Table
from trainer.play.cost import gain

_Chips = ev.Ride | ev.Forfeit | ev.HandBack


def come_back(case: Case, seat: int) -> None:
    """The holder bets again, or the box is no longer dealt to: either way they have the chips."""
    table, request = case.table, ev.ComeBack(seat)
    if table.stage > Stage.BETS:
        return
    known = seat in table.away and seat not in case.state.unsure
    if known and case.rules.absent_player and (refusal := objection(table, case.rules, request)):
        case.report_refusal(Code.REQUEST_ACCEPTED, refusal, request)
    _forget(case, seat)


def _forget(case: Case, seat: int) -> None:
    case.table.away.pop(seat, None)
    case.state.unsure.discard(seat)
    case.state.found_away.discard(seat)


def begin_the_round(case: Case) -> None:
    table, state = case.table, case.state
    if table.away or state.unsure or state.found_away:
        for seat in {*table.away, *state.unsure, *state.found_away} - table.boxes.keys():
            if seat in table.away:
                _check_it_need_not_ride(case, seat)
            _forget(case, seat)
    if state.joined:
        state.found_away, state.joined = set(table.away), False


def _may_leave(table: Table, rules: Settings, seat: int) -> bool:
    return not absent.return_objection(table, rules, ev.ComeBack(seat))


def _check_it_need_not_ride(case: Case, seat: int) -> None:
    table = case.table
    known = case.rules.absent_player and seat not in case.state.unsure
    if known and not _may_leave(table, case.rules, seat):
        step = absent.fate(table, case.rules, seat)
        case.report(
            Code.ABSENT_CHIPS,
            step.clause,
            step.chore,
            verdict=lambda rules: _may_leave(table, rules, seat),
            may_be_a_gap=True,
        )


def stake(case: Case, row: Row) -> None:
    assert row.seat
    assert row.amount is not None
    table, seat = case.table, row.seat
    if seat in case.state.unsure or (seat in table.away and table.away[seat].holder_back):
        table.away.pop(seat, None)
    done: ev.Event
    if seat in table.away and seat not in table.boxes:
        done = ev.Ride(seat, row.amount)
        _check(case, done)
    else:
        done = ev.Bet(seat, row.amount, absent=True)
        refusal = objection(table, case.rules, done)
        if refusal and not (seat in case.state.unsure and case.rules.absent_player):
            case.report_refusal(Code.BET_ACCEPTED, refusal, done)
        case.state.found_away.discard(seat)
    apply(table, done)


def is_due_to_the_bank(case: Case, row: Row) -> bool:
    """Between two rounds, a log may put the row under either."""
    table, seat = case.table, row.seat
    if seat is None or seat not in table.away or seat not in table.boxes:
        return False
    return isinstance(absent.fate(table, case.rules, seat).chore, ev.Forfeit)


def withdraw(case: Case, row: Row) -> None:
    assert row.seat
    table, seat = case.table, row.seat
    chips = table.away[seat].chips if seat in table.away else ZERO
    kind = ev.Forfeit if row.action == "forfeit" else ev.HandBack
    done = kind(seat, chips if row.amount is None else row.amount)
    if table.stage > Stage.BETS:
        reach(table, case.rules, done)
        if seat in table.away and _is_at_stake(case, seat):
            _withdrawn_too_soon(case, done)
            return
    if seat in case.state.unsure:
        pass  # nobody can say what the chips come to
    elif seat in table.away:
        _check(case, done)
    elif kind is ev.Forfeit and not (case.now.ruled and case.found(seat=seat)):
        case.report(Code.ABSENT_CHIPS, Clause.ABSENT_ROUNDS, None, done, cost=gain(done))
    _forget(case, seat)


def _is_at_stake(case: Case, seat: int) -> bool:
    box = case.shown().boxes.get(seat)
    return bool(box and any(w.who is None for hand in box.hands for w in hand.unsettled("hand")))


def _withdrawn_too_soon(case: Case, done: ev.Forfeit | ev.HandBack) -> None:
    """The absence is kept, so that the end of the round shows whose the chips would have been."""
    if not case.found(seat=done.seat):
        clause = Clause.ABSENT_ROUNDS if isinstance(done, ev.Forfeit) else Clause.ABSENT_RETURN
        gap = case.table.stage is Stage.SETTLE  # the settlement may only lack its row
        case.report(Code.ABSENT_CHIPS, clause, None, done, cost=gain(done), may_be_a_gap=gap)
        case.now.withdrawn.add(done.seat)
    case.state.unsure.add(done.seat)


def _check(case: Case, done: _Chips) -> None:
    table, seat = case.table, done.seat
    step, absence = absent.fate(table, case.rules, seat), table.away[seat]
    if step.chore == done:
        return

    def verdict(rules: Settings) -> bool:
        if isinstance(done, ev.HandBack) and done.amount == absence.chips:
            return _may_leave(table, rules, seat)
        return absent.fate(table, rules, seat).chore == done

    if verdict(case.rules) or (table.limits.max is None and _fits_some_maximum(case, done)):
        return
    facts: dict[str, object] = {"cost": gain(done) - gain(step.chore)}
    if isinstance(done, ev.Ride) and isinstance(step.chore, ev.Ride):
        facts["cost"] = ZERO
    if seat in case.state.found_away and done == ev.Forfeit(seat, absence.chips):
        return  # the absence may be older than the log
    case.report(Code.ABSENT_CHIPS, step.clause, step.chore, done, verdict, **facts)
    case.state.unsure.add(seat)


def _fits_some_maximum(case: Case, done: _Chips) -> bool:
    """The log gives no maximum, and chips that have grown may have passed it."""
    table, absence = case.table, case.table.away[done.seat]
    if "pay" not in absence.outcomes:
        return False
    maximum = done.amount if isinstance(done, ev.Ride) else absence.chips / 2
    capped = replace(table, limits=replace(table.limits, max=maximum))
    return absent.fate(capped, case.rules, done.seat).chore == done


def left_on_the_table(case: Case, due: ev.Forfeit, clause: Clause) -> None:
    table, seat = case.table, due.seat
    if seat not in case.state.unsure and not case.found(Code.NEVER_SETTLED, seat=seat):
        case.report(
            Code.ABSENT_CHIPS,
            clause,
            due,
            verdict=lambda rules: isinstance(absent.fate(table, rules, seat).chore, ev.Forfeit),
            cost=-gain(due),
            may_be_a_gap=True,
        )
    del table.away[seat]
    case.state.unsure.add(seat)

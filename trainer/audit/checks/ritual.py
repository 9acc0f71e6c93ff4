"""Making up the shoe and cutting it. Each is checked only as far as the log records it."""

from typing import cast

from trainer.audit.checks.case import Case
from trainer.audit.findings import Code
from trainer.audit.rows import Row
from trainer.game import cut, shoe
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.effects import apply
from trainer.game.procedure import due, objection
from trainer.game.rulings import Step
from trainer.game.settings import Settings
from trainer.game.table import Ritual, Stage


def _count(row: Row) -> int | None:
    return None if row.amount is None else int(row.amount)


def begin(case: Case, row: Row) -> None:
    state, decks = case.state, _count(row) or case.rules.decks
    event = ev.NewShoe(decks, ready=case.table.stage > Stage.BETS)
    if not event.ready and (refusal := objection(case.table, case.rules, event)):
        case.report_refusal(Code.WRONG_RITUAL, refusal, event)
    apply(case.table, event)
    state.seen, state.joined = {}, False
    state.making_up_rows = state.cutting_rows = 0


def _chore(case: Case, row: Row) -> ev.Chore:
    """A number that the row leaves out is taken to be the right one."""
    rules, pack, count = case.rules, case.table.shoe, _count(row)
    match row.action:
        case "hand-over":
            return ev.HandOver(pack.holder or "officer", cast(ev.Staff, row.who))
        case "fan" | "fan-up":
            usual = min(rules.fan_decks or pack.loose_decks, pack.loose_decks)
            return ev.Fan(count or usual, row.action == "fan")
        case "shuffle":
            return ev.Shuffle(count)
        case "comb":
            return ev.Comb(count or rules.comb_cards, count or rules.comb_cards)
    return ev.Count() if row.action == "count" else ev.Wash()


def _next(case: Case, rules: Settings) -> Step | None:
    return next(iter(shoe.make_up_due(case.table.shoe, rules)), None)


def _skip_to(case: Case, row: Row) -> None:
    """The record may begin at any step."""
    done = _chore(case, row)
    while (step := _next(case, case.rules)) and not shoe.comes_after(step.chore, done):
        if type(step.chore) is type(done) and getattr(step.chore, "taker", row.who) == row.who:
            break
        apply(case.table, step.chore)


def _is_news(case: Case, clause: Clause, done: ev.Event | None) -> bool:
    """One slip throws out the rest of its clause, and a step that was missed may yet be made."""
    return not any(
        each.clause is clause or type(each.due) is type(done)
        for each in case.now.findings
        if each.code is Code.WRONG_RITUAL and each.clause is not Clause.DECKS
    )


def make_up(case: Case, row: Row) -> None:
    table, state = case.table, case.state
    if table.stage > Stage.BETS or table.shoe.ritual is Ritual.READY:
        if table.stage > Stage.BETS or table.shoe.fresh:
            return
        begin(case, Row("shoe"))  # cards that are being made up are a new shoe
    if not state.making_up_rows and table.shoe.ritual is Ritual.HANDOVER:
        _skip_to(case, row)
    state.making_up_rows += 1
    done, step = _chore(case, row), _next(case, case.rules)
    if objection(table, case.rules, done):
        clause = step.clause if step else shoe.MAKING_UP[type(done)]
        if _is_news(case, clause, done):
            case.report(Code.WRONG_RITUAL, clause, step.chore if step else None, done)
    apply(table, done)


def _end_the_making_up(case: Case) -> None:
    """A single row is a note. Two or more are the record, and it has to reach the end."""
    pack, step = case.table.shoe, _next(case, case.rules)
    if step and case.state.making_up_rows > 1 and _is_news(case, step.clause, step.chore):
        case.report(
            Code.WRONG_RITUAL, step.clause, step.chore, verdict=lambda r: not _next(case, r)
        )
    pack.ritual = Ritual.CUT


def cutting(case: Case, row: Row) -> None:
    table, state = case.table, case.state
    if table.stage > Stage.BETS or table.shoe.ritual is Ritual.READY:
        return
    if table.shoe.ritual < Ritual.CUT:
        _end_the_making_up(case)
    by = cast(int | ev.Staff | None, row.seat or row.who)
    if row.seat:
        table.seated |= {row.seat}
    if row.action == "decline" and row.seat:
        apply(table, ev.DeclineCut(row.seat))
    elif row.action == "authorise":
        _check(case, ev.Authorise(cast(ev.Staff, row.who)))
    elif row.action == "offer-cut" and by:
        _check(case, ev.OfferCut(by))
    elif row.action == "cut":
        _cut(case, by, _count(row))
    elif row.action == "marker":
        _marker(case, _count(row))
    state.cutting_rows += 1


def _check(case: Case, done: ev.OfferCut | ev.Authorise) -> None:
    table = case.table
    # With no earlier row, a turn to the house has skipped nothing that is known.
    known = case.state.cutting_rows or isinstance(getattr(done, "to", None), int)
    refusal = objection(table, case.rules, done)
    if refusal and known and not case.found(Code.WRONG_CUT):
        case.report(Code.WRONG_CUT, refusal.clause, cut.due(table, case.rules)[0].chore, done)
    apply(table, done)


def _cut(case: Case, by: int | ev.Staff | None, depth: int | None) -> None:
    table = case.table
    table.shoe.ritual = Ritual.CUT  # it may be made again
    if by:
        _check(case, ev.OfferCut(by))
    if depth is not None and (refusal := cut.depth_objection(table, case.rules, depth)):
        case.report_refusal(
            Code.WRONG_CUT,
            refusal,
            ev.Cut(by or "dealer", depth),
            verdict=lambda rules: not cut.depth_objection(table, rules, depth),
        )
    table.shoe.ritual = Ritual.MARKER


def _marker(case: Case, distance: int | None) -> None:
    table, done = case.table, ev.PlaceMarker(distance)
    table.shoe.ritual = Ritual.MARKER
    if distance is not None and (refusal := objection(table, case.rules, done)):
        case.report_refusal(Code.WRONG_CUT, refusal, done)
        done = ev.PlaceMarker(distance if distance < table.shoe.size else None)
    apply(table, done)


def end(case: Case) -> None:
    """A card is about to leave the shoe."""
    table = case.table
    if table.shoe.ritual < Ritual.CUT:
        _end_the_making_up(case)
    table.shoe.ritual, table.seated = Ritual.READY, frozenset()
    for step in due(table, case.rules) if table.shoe.marker_is_out else ():
        if isinstance(step.chore, ev.NewShoe):
            case.report(Code.SHOE_OVERRUN, step.clause, step.chore, may_be_a_gap=True)
            table.shoe.marker, case.state.seen = None, {}

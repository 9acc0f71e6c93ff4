"""A report's tables as CSV or XLSX."""

from collections.abc import Iterable, Sequence

from flask import Response, abort

from trainer.files.tables.cells import Rows
from trainer.school.audits.reporting import Report
from trainer.store.audits.figures import Figures
from trainer.store.audits.listing import Listed, Remark
from trainer.web import exports
from trainer.web.audits.wording import (
    audit_title,
    dealer_name,
    finding_state,
    finding_told,
    name_of_clause,
)
from trainer.web.visitor import lang
from trainer.words.language import later

_MONEY = later("Overpaid"), later("Underpaid")
_FINDINGS = (
    *(later("Day dealt"), later("Audit"), later("Dealer"), later("Table"), later("Round")),
    *(later("Line"), later("Time"), later("Seat"), later("Finding"), later("Clause")),
    *(later("What was due"), later("What was done"), later("Note"), *_MONEY),
    *(later("Decision"), later("Decided by"), later("Reason")),
)


def _sheet(name: str, header: Sequence[str], rows: Rows) -> Response:
    return exports.report(lang().say(name), [lang().say(each) for each in header], rows)


def _finding(each: Listed, decision: Remark | None) -> tuple[object, ...]:
    told = finding_told(each)
    return (
        *(each.day, audit_title(each.audit_title, each.audit_id), dealer_name(each.dealer)),
        *(each.table_name, each.round, each.line, told.time, each.seat or None),
        *(told.title, told.clause, told.due, told.done, each.note),
        *(each.cost if each.cost > 0 else None, -each.cost if each.cost < 0 else None),
        *(finding_state(each), decision and decision.author, decision and decision.text),
    )


def findings(found: Iterable[tuple[Listed, Remark | None]]) -> Response:
    return _sheet(later("Findings"), _FINDINGS, (_finding(*each) for each in found))


def _sums(of: Figures) -> tuple[object, ...]:
    return of.standing, of.confirmed, of.overpaid, of.underpaid


def figures(report: Report, of: str) -> Response:
    counts = later("Findings"), later("Confirmed findings")
    rows: Rows
    if of == "dealers":
        rates = later("Per 100 rounds"), later("Rounds an hour")
        rows = (
            (dealer_name(dealer.name), f.rounds, *_sums(f), f.per_hundred, f.rounds_an_hour)
            for dealer, f in report.dealers
        )
        header = later("Dealer"), later("Rounds"), *counts, *_MONEY, *rates
        return _sheet(later("Findings by dealer"), header, rows)
    if of == "clauses":
        rows = ((name_of_clause(clause, report.audit), *_sums(f)) for clause, f in report.clauses)
        return _sheet(later("Findings by clause"), (later("Clause"), *counts, *_MONEY), rows)
    if of != "seats":
        abort(404)
    rows = (
        (dealer_name(s.dealer.name), s.table, s.number, s.rounds, s.audits, s.overpaid)
        for s in report.seats
    )
    place = later("Dealer"), later("Table"), later("Seat")
    sums = later("Rounds"), later("Audits"), later("Overpaid")
    return _sheet(later("Seats overpaid more than once"), (*place, *sums), rows)

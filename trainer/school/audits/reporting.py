"""The report on one audit, one dealer or all that a supervisor sees."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from trainer.school import School
from trainer.school.audits.visibility import Filters, Sight
from trainer.school.paging import Page, page_of
from trainer.store.audits import figures, filing, listing
from trainer.store.audits.figures import Dealer, Figures, Seat, Share
from trainer.store.audits.filing import Audit
from trainer.store.audits.listing import Listed, Remark
from trainer.store.audits.scope import Scope
from trainer.store.people import Person

A_PAGE, MOST_PRINTED, AUDITS_A_PAGE = 50, 2_000, 8
_BATCH, _MOST_OVERLAPS = 500, 5


class Report(Struct, frozen=True):
    audit: Audit | None
    trainees: dict[int, Person]
    overall: Figures
    dealers: list[tuple[Dealer, Figures]]  # the most findings first
    clauses: list[tuple[str, Figures]]
    seats: list[Seat]
    page: Page
    findings: list[Listed]
    rulable: set[int]
    shares: list[Share]  # of one audit, for its uploader to say who they are
    removable: bool
    overlaps: list[tuple[Audit | None, int]]  # None is one that the viewer may not see


def _most_first(row: tuple[object, Figures]) -> tuple[int, int]:
    return -row[1].standing, -row[1].over_cents - row[1].under_cents


def _overlaps(db: Connection, sight: Sight, audit: Audit) -> list[tuple[Audit | None, int]]:
    shared = Counter(filing.rounds_shared_with(db, audit.id)).most_common(_MOST_OVERLAPS)
    return [(sight.audit(other) if sight.sees(other) else None, n) for other, n in shared]


def report(
    school: School, viewer: Person, filters: Filters, page: int = 1, size: int = A_PAGE
) -> Report:
    with school.db.snapshot() as db:
        sight = Sight(db, viewer)
        audit = sight.audit(filters.audit) if filters.audit else None
        scope, listed = sight.scope(filters), (filters.shown, filters.clause)
        dealers, by_dealer = figures.dealers(db, scope), figures.by_dealer(db, scope)
        shown = page_of(listing.count(db, scope, *listed), size, page)
        findings = listing.among(db, scope, listing.ids(db, scope, *listed, shown.rows))
        own = audit if audit and audit.uploader_id == viewer.id else None
        shares = figures.shares_in(db, sight.scope(Filters(audit=own.id))) if own else []
        return Report(
            audit,
            sight.trainees,
            figures.together(by_dealer.values()),
            sorted(((dealers[key], each) for key, each in by_dealer.items()), key=_most_first),
            sorted(figures.by_clause(db, scope).items(), key=_most_first),
            figures.overpaid_again(db, scope, dealers),
            shown,
            findings,
            {each.id for each in findings if sight.may_rule(each)},
            shares,
            own is not None and not filing.is_on_a_record(db, own.id),
            _overlaps(db, sight, audit) if audit else [],
        )


def audits(
    school: School, viewer: Person, filters: Filters, page: int = 1
) -> tuple[Page, list[tuple[Audit, Figures]]]:
    with school.db.snapshot() as db:
        scope = replace(Sight(db, viewer).scope(filters), with_practice=True)
        every = figures.audit_ids(db, scope)
        ids = every[(shown := page_of(len(every), AUDITS_A_PAGE, page)).rows]
        summed = figures.by_audit(db, replace(scope, audit_ids=ids))
        return shown, [(each, summed[each.id]) for each in filing.by_ids(db, ids)]


def with_decisions(
    db: Connection, scope: Scope, ids: list[int]
) -> Iterator[tuple[Listed, Remark | None]]:
    """Each with the decision that holds."""
    for start in range(0, len(ids), _BATCH):
        batch = ids[start : start + _BATCH]
        latest = {r.finding_id: r for r in listing.remarks_on(db, batch) if r.kind != "reply"}
        for each in listing.among(db, scope, batch):
            yield each, None if each.state == "open" else latest.get(each.id)


def every_finding(
    school: School, viewer: Person, filters: Filters
) -> Iterator[tuple[Listed, Remark | None]]:
    with school.db.snapshot() as db:
        sight = Sight(db, viewer)
        if filters.audit:
            sight.audit(filters.audit)
        scope = sight.scope(filters)
        ids = listing.ids(db, scope, filters.shown, filters.clause)
        for each, decision in with_decisions(db, scope, ids):
            yield each, decision if sight.is_in_charge(each) else None

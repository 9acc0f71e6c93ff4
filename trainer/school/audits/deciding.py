"""A supervisor looks at a finding, and confirms or dismisses it."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from trainer.audit.rows import Row
from trainer.school import NotFoundError, RefusedError, School
from trainer.school.audits.reporting import A_PAGE
from trainer.school.audits.visibility import Sight
from trainer.store import history
from trainer.store.audits import listing
from trainer.store.audits.listing import Decision, Listed, Remark
from trainer.store.people import Person
from trainer.words.language import later

LONGEST_REASON, MOST_AT_ONCE = 500, A_PAGE


class Opened(Struct, frozen=True):
    listed: Listed
    rows: list[Row]
    remarks: list[Remark]
    may_rule: bool = False
    next_open: int | None = None  # in the same audit


def open_finding(school: School, viewer: Person, finding_id: int) -> Opened:
    with school.db.snapshot() as db:
        sight = Sight(db, viewer)
        for each in listing.among(db, sight.whole, [finding_id]):
            waiting = listing.ids(db, replace(sight.whole, audit_ids=[each.audit_id]), "open")
            after = waiting.index(each.id) + 1 if each.id in waiting else 0
            others = (one for one in waiting[after:] + waiting[:after] if one != each.id)
            remarks = list(listing.remarks_on(db, [each.id])) if sight.is_in_charge(each) else []
            rows = listing.rows_of(db, each.id)
            return Opened(each, rows, remarks, sight.may_rule(each), next(others, None))
    raise NotFoundError


def _check(sight: Sight, finding: Listed) -> None:
    if finding.person_id == sight.viewer.id:
        raise RefusedError(later("Nobody rules on their own finding. Ask another supervisor."))
    if finding.kind != "mistake":
        raise RefusedError(later("Advice and missing rows join no record, so need no decision."))
    if finding.source == "practice":
        raise RefusedError(later("Rounds of the practice table join nobody's record."))
    if not sight.may_rule(finding):
        raise RefusedError(later("This dealer is not one of your trainees."))


def decide(
    school: School, supervisor: Person, seen: Mapping[int, int], decision: Decision, reason: str
) -> None:
    """On all of the findings, or none. `seen` has each one's id, and the version that was shown."""
    if not 0 < len(seen) <= MOST_AT_ONCE:
        raise RefusedError(later("Tick from 1 to %(n)s findings."), n=MOST_AT_ONCE)
    with school.db.writing() as db:
        sight = Sight(db, supervisor)
        if len(findings := listing.among(db, sight.whole, seen)) < len(seen):
            raise NotFoundError
        if not 0 < len(reason) <= LONGEST_REASON:
            raise RefusedError(later("Give a reason, of up to %(n)s characters."), n=LONGEST_REASON)
        now, confirming = school.now(), decision == "confirmed"
        said = {r.finding_id: (r.author_id, r.kind, r.text) for r in listing.remarks_on(db, seen)}
        for each in findings:
            _check(sight, each)
            if each.state == decision and said.get(each.id) == (supervisor.id, decision, reason):
                continue
            if each.version != seen[each.id]:
                message = later(
                    "Somebody has ruled or replied since this page was shown, so nothing was "
                    "changed. Look again, and then decide."
                )
                raise RefusedError(message)
            told = each.told or confirming
            news = {"told": told, "unread": told, "replied": False}
            listing.change(db, each.id, state=decision, version=each.version + 1, **news)
            remark = {"author_id": supervisor.id, "kind": decision, "text": reason, "at": now}
            listing.add_remark(db, each, **remark)
            kind = "finding-confirmed" if confirming else "finding-dismissed"
            # With no subject, no erasure would find the reason there.
            details = {"audit": each.audit_id, "clause": each.clause}
            details["reason"] = reason if each.person_id else ""
            history.record(db, now, supervisor.id, kind, each.person_id, **details)

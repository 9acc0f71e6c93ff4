"""Findings one by one, and what has been said about them."""

from collections.abc import Collection, Iterator
from datetime import date, datetime
from decimal import Decimal
from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, Select, func, insert, select, update

from trainer.audit.findings import Finding, Kind
from trainer.audit.rows import Row
from trainer.files.audited.summary import finding_in, rows_in
from trainer.store.audits import audits, findings, remarks, shares
from trainer.store.audits.figures import amount
from trainer.store.audits.filing import Source
from trainer.store.audits.scope import SHARES, Scope
from trainer.store.schema import people

Decision = Literal["confirmed", "dismissed"]
_F = findings.c
_MISTAKE = _F.kind == "mistake"
LISTS: dict[str, ColumnElement[bool]] = {
    "standing": _MISTAKE & (_F.state != "dismissed"),
    **{state: _MISTAKE & (_F.state == state) for state in ("open", "confirmed", "dismissed")},
    "replied": _MISTAKE & _F.replied,
    "advice": _F.kind == "advice",
    "gaps": _F.kind == "gap",
    "told": _MISTAKE & _F.told,
    "unread": _MISTAKE & _F.unread,
}


class Listed(Struct, frozen=True):
    id: int
    kind: Kind
    state: Literal["open"] | Decision
    version: int
    told: bool
    unread: bool
    replied: bool
    clause: str
    round: str
    line: int | None
    table_name: str
    seat: int | None
    cost_cents: int
    note: str
    detail: bytes
    person_id: int | None
    dealer: str
    audit_id: int
    audit_title: str
    uploader_id: int
    rulebook_version_id: int
    day: date
    source: Source

    @property
    def finding(self) -> Finding | None:
        return finding_in(self.detail)

    @property
    def cost(self) -> Decimal:
        return amount(self.cost_cents)


_LISTED = select(
    *(_F[name] for name in Listed.__struct_fields__ if name in _F),
    shares.c.person_id,
    func.coalesce(people.c.name, shares.c.name),
    *audits.c["id", "title", "uploader_id", "rulebook_version_id", "day", "source"],
).select_from(SHARES.join(findings).outerjoin(people, people.c.id == shares.c.person_id))
_ORDER = audits.c.day.desc(), audits.c.id.desc(), _F.line.nulls_first(), _F.id


def _ids(scope: Scope, shown: str, clause: str | None) -> Select[int]:
    ids = select(_F.id).select_from(SHARES.join(findings)).where(*scope.conditions, LISTS[shown])
    return ids.where(_F.clause == clause) if clause else ids


def _listed(db: Connection, query: Select[*tuple[Any, ...]]) -> list[Listed]:
    return [Listed(*row) for row in db.execute(query.order_by(*_ORDER))]


def count(db: Connection, scope: Scope, shown: str, clause: str | None = None) -> int:
    return db.scalar(_ids(scope, shown, clause).with_only_columns(func.count())) or 0


def ids(
    db: Connection, scope: Scope, shown: str, clause: str | None = None, rows: slice | None = None
) -> list[int]:
    """The latest audit's first, and each audit's in the order of its log."""
    ordered = _ids(scope, shown, clause).order_by(*_ORDER)
    return list(db.scalars(ordered.slice(rows.start, rows.stop) if rows else ordered))


def among(db: Connection, scope: Scope, finding_ids: Collection[int]) -> list[Listed]:
    return _listed(db, _LISTED.where(*scope.conditions, _F.id.in_(finding_ids)))


def rows_of(db: Connection, finding_id: int) -> list[Row]:
    return rows_in(db.scalar(select(_F.round_rows).filter_by(id=finding_id)) or b"")


def confirmed_in(db: Connection, share_id: int) -> bool:
    confirmed = select(_F.id).filter_by(share_id=share_id, state="confirmed")
    return db.execute(confirmed.limit(1)).first() is not None


def change(db: Connection, finding_id: int, **values: object) -> None:
    db.execute(update(findings).filter_by(id=finding_id).values(**values))


class Remark(Struct, frozen=True):
    finding_id: int
    author_id: int
    kind: Literal["reply"] | Decision
    text: str
    at: datetime
    author: str


def remarks_on(db: Connection, finding_ids: Collection[int]) -> Iterator[Remark]:
    """Oldest first, and without any made while the finding was held to be somebody else's."""
    said = select(*remarks.c[Remark.__struct_fields__[:-1]], people.c.name).select_from(
        remarks.join(findings).join(shares).join(people, people.c.id == remarks.c.author_id)
    )
    theirs = remarks.c.person_id.is_not_distinct_from(shares.c.person_id)
    said = said.where(remarks.c.finding_id.in_(finding_ids), theirs).order_by(remarks.c.id)
    return (Remark(*tuple(row)) for row in db.execute(said))


def add_remark(db: Connection, on: Listed, **values: object) -> None:
    db.execute(insert(remarks), {"finding_id": on.id, "person_id": on.person_id, **values})

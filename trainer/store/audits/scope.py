"""Which dealers' shares of which audits a query covers."""

from collections.abc import Collection, Iterator
from datetime import date

from msgspec import Struct
from sqlalchemy import ColumnElement, or_, select

from trainer.store.audits import audits, shares

SHARES = shares.join(audits)


class Scope(Struct, frozen=True):
    people: Collection[int]
    uploader_id: int | None = None  # all of whose audits are covered too
    audit_ids: Collection[int] | None = None
    first: date | None = None
    last: date | None = None
    named_as: int | None = None  # a share that is nobody's: all those under its name
    with_practice: bool = True  # logs of the practice table

    @property
    def conditions(self) -> Iterator[ColumnElement[bool]]:
        uploaded = [audits.c.uploader_id == self.uploader_id] if self.uploader_id else []
        yield or_(shares.c.person_id.in_(self.people), *uploaded)
        if self.audit_ids is not None:
            yield shares.c.audit_id.in_(self.audit_ids)
        if not self.with_practice:
            yield audits.c.source != "practice"
        if self.first:
            yield audits.c.day >= self.first
        if self.last:
            yield audits.c.day <= self.last
        if self.named_as:
            name = select(shares.c.name).select_from(SHARES).correlate(None)
            name = name.where(shares.c.id == self.named_as, *uploaded)
            yield shares.c.person_id.is_(None) & (shares.c.name == name.scalar_subquery())

"""Certifications, each with how its holder stood when it was signed."""

from collections.abc import Collection, Sequence
from datetime import date, datetime
from typing import Literal

from msgspec import Struct
from sqlalchemy import (
    JSON,
    Column,
    ColumnElement,
    Connection,
    Date,
    ForeignKey,
    Integer,
    String,
    Table,
    Text,
    UniqueConstraint,
    select,
    update,
)

from trainer.game import rulebook
from trainer.store.encoded import Encoded
from trainer.store.schema import Moment, add_row, metadata

Kind = Literal["skill", "exam", "hours", "felt-hours", "check", "table-test"]
Remark = Literal["", "unscored", "lapsed", "withdrawn", "failed", "old", "rules-changed", "used"]


class Need(Struct, frozen=True, gc=False):
    """One requirement, and how far a person has got: in good days, minutes or passes."""

    kind: Kind
    key: str
    have: int
    wanted: int
    name: rulebook.Text | None = None  # an exam's or a check's
    remark: Remark = ""

    @property
    def met(self) -> bool:
        return self.have >= self.wanted

    @property
    def unmet(self) -> bool:
        """A skill in which no answer is scored is neither met nor held against anybody."""
        return self.have < self.wanted and self.remark != "unscored"


certifications = Table(
    "certifications",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("person_id", ForeignKey("people.id"), nullable=False),
    Column("house", String(40), nullable=False),
    Column("number", Integer, nullable=False),  # of this person's, in this house
    Column("book_version_id", ForeignKey("rulebook_versions.id"), nullable=False),
    Column("signer_id", ForeignKey("people.id"), nullable=False),
    Column("signed_at", Moment, nullable=False),
    Column("last_day", Date, nullable=False),
    Column("table_test_id", ForeignKey("table_tests.id")),
    Column("exam_ids", JSON, nullable=False),
    Column("overridden", Integer, nullable=False),  # how many requirements were not met
    Column("override_reason", Text, nullable=False, info={"personal": True}),
    Column("revoked_at", Moment),
    Column("revoker_id", ForeignKey("people.id")),
    Column("revoke_reason", Text, nullable=False, info={"personal": True}),
    Column("needs", Encoded(list[Need]), nullable=False),
    UniqueConstraint("person_id", "house", "number"),
)


class Certification(Struct, frozen=True):
    id: int
    person_id: int
    house: str
    number: int
    book_version_id: int
    signer_id: int
    signed_at: datetime
    last_day: date
    table_test_id: int | None
    exam_ids: list[int]
    overridden: int
    override_reason: str
    revoked_at: datetime | None
    revoker_id: int | None
    revoke_reason: str


def _where(db: Connection, condition: ColumnElement[bool]) -> list[Certification]:
    query = select(*certifications.c[Certification.__struct_fields__]).where(condition)
    return [Certification(*row) for row in db.execute(query.order_by(certifications.c.id))]


def of_people(db: Connection, person_ids: Collection[int]) -> list[Certification]:
    """Oldest first."""
    return _where(db, certifications.c.person_id.in_(person_ids))


def by_ids(db: Connection, ids: Collection[int]) -> dict[int, Certification]:
    return {each.id: each for each in _where(db, certifications.c.id.in_(ids))}


def needs_at_signing(db: Connection, certification_id: int) -> list[Need]:
    stored = select(certifications.c.needs).where(certifications.c.id == certification_id)
    return list(db.execute(stored).scalar_one())


def add(db: Connection, needs: Sequence[Need], **values: object) -> int:
    row = {
        "needs": needs,
        "exam_ids": [int(each.key) for each in needs if each.kind == "exam" and each.met],
        "overridden": sum(each.unmet for each in needs),
        "revoke_reason": "",
    }
    return add_row(db, certifications, row | values)


def revoke(db: Connection, certification_id: int, by: int, now: datetime, reason: str) -> bool:
    standing = certifications.c.id == certification_id, certifications.c.revoked_at.is_(None)
    values = {"revoked_at": now, "revoker_id": by, "revoke_reason": reason}
    return db.execute(update(certifications).where(*standing).values(values)).rowcount == 1

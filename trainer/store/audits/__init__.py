"""Audits of real dealing: who dealt, what was found, and what was said about it."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    Text,
)

from trainer.store.schema import Moment, metadata

_PERSONAL = {"personal": True}

# Ids are never reused, so that a page left open names nothing newer than itself.
audits = Table(
    "audits",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("uploader_id", ForeignKey("people.id"), nullable=False, index=True),
    Column("person_id", ForeignKey("people.id")),  # its dealer, if it has only one
    Column("rulebook_version_id", ForeignKey("rulebook_versions.id"), nullable=False),
    Column("source", String(10), nullable=False),
    Column("title", Text, nullable=False, info=_PERSONAL),
    Column("day", Date, nullable=False),  # on which it was dealt
    Column("filed_at", Moment, nullable=False),
    Column("digest", String(64), index=True),
    Column("once", String(120), nullable=False, unique=True),
    sqlite_autoincrement=True,
)

# What one name in a log dealt. The name is kept nowhere else.
shares = Table(
    "audit_shares",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("audit_id", ForeignKey("audits.id"), nullable=False, index=True),
    Column("person_id", ForeignKey("people.id"), index=True),
    Column("name", Text, nullable=False, info=_PERSONAL),
    Column("rounds", Integer, nullable=False),
    Column("timed_rounds", Integer, nullable=False),
    Column("seconds", Integer, nullable=False),
    Column("advice", Integer, nullable=False),
    Column("gaps", Integer, nullable=False),
    Column("version", Integer, nullable=False),
    sqlite_autoincrement=True,
)

# To tell when two logs share rounds.
fingerprints = Table(
    "audit_fingerprints",
    metadata,
    Column("audit_id", ForeignKey("audits.id"), primary_key=True),
    Column("fingerprint", BigInteger, primary_key=True, autoincrement=False, index=True),
)

findings = Table(
    "findings",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("share_id", ForeignKey("audit_shares.id"), nullable=False),
    Column("kind", String(10), nullable=False),
    Column("state", String(10), nullable=False),
    Column("version", Integer, nullable=False),
    Column("told", Boolean, nullable=False),  # it has been confirmed, so its dealer may see it
    Column("unread", Boolean, nullable=False),  # by the dealer, since the latest decision
    Column("replied", Boolean, nullable=False),  # likewise
    Column("clause", String(40), nullable=False),
    Column("code", String(40)),
    Column("round", Text, nullable=False),
    Column("line", Integer),
    Column("table_name", Text, nullable=False),
    Column("seat", Integer),
    Column("cost_cents", BigInteger, nullable=False),
    Column("note", Text, nullable=False, info=_PERSONAL),
    Column("detail", LargeBinary, nullable=False),
    Column("round_rows", LargeBinary, nullable=False, info=_PERSONAL),  # for their notes
    # It has all that a report sums and sorts by, so that the wide rows are not read.
    Index(
        "ix_findings_tally",
        *("share_id", "kind", "state", "clause", "cost_cents", "replied"),
        *("line", "seat", "table_name", "round"),
    ),
    sqlite_autoincrement=True,
)

# Each decision with its reason, and each reply. Rows are only added.
remarks = Table(
    "finding_remarks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("finding_id", ForeignKey("findings.id"), nullable=False, index=True),
    Column("person_id", ForeignKey("people.id"), index=True),  # the dealer at the time
    Column("author_id", ForeignKey("people.id"), nullable=False),
    Column("kind", String(10), nullable=False),
    Column("text", Text, nullable=False, info=_PERSONAL),
    Column("at", Moment, nullable=False),
)

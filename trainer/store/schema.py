"""The tables that several modules share. Each other table is declared beside its queries.

A change to any of them needs a migration; a test compares the two.
"""

from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cache
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    DateTime,
    Dialect,
    Executable,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
    insert,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
    }
)


class Moment(TypeDecorator[datetime]):
    """Stored as UTC, and read back with its time zone, which SQLite would drop."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


@cache
def _adding_to(table: Table) -> Executable:
    """Building a statement takes longer than running it."""
    return insert(table).returning(table.c.id)


def add_row(db: Connection, table: Table, row: Mapping[str, object]) -> int:
    """Its id."""
    return int(db.execute(_adding_to(table), row).scalar_one())


people = Table(
    "people",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("username", String(40), nullable=False, unique=True),
    Column("name", String(80), nullable=False),
    Column("password_hash", String(200)),
    Column("language", String(2)),
    Column("house", String(40)),
    Column("active", Boolean, nullable=False),
    Column("version", Integer, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("attempt_id", Integer),
    Column("staff_number", String(40), unique=True),
    Column("erased_at", Moment),
)

roles = Table(
    "roles",
    metadata,
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Column("role", String(20), primary_key=True),
)

sign_ins = Table(
    "sign_ins",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("token_hash", String(64), nullable=False, unique=True),
    Column("person_id", ForeignKey("people.id"), nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("expires_at", Moment, nullable=False),  # moves on while it is in use
    Column("kind", String(10), nullable=False, server_default="password"),
    # The code with which it is pairing a phone. Kept here, it ends when the sign-in does.
    Column("pairing_hash", String(64)),
    Column("pairing_until", Moment),
    Index("ix_sign_ins_person", "person_id"),
    sqlite_autoincrement=True,  # so that a stale "end this sign-in" never names a newer one
)

# One-time links. One with no person makes the first admin.
links = Table(
    "links",
    metadata,
    Column("token_hash", String(64), primary_key=True),
    Column("person_id", ForeignKey("people.id")),
    Column("expires_at", Moment, nullable=False),
    Column("printed_at", Moment),  # of a slip, whose token is short enough to type
)

# A lane is an account, the kind of secret tried, and where from. An unknown name has no person.
failed_tries = Table(
    "failed_tries",
    metadata,
    Column("lane_hash", String(64), primary_key=True),
    Column("person_id", ForeignKey("people.id")),
    Column("tries", Integer, nullable=False),
    Column("last_at", Moment, nullable=False, index=True),
)

known_browsers = Table(
    "known_browsers",
    metadata,
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Column("token_hash", String(64), primary_key=True),
    Column("last_at", Moment, nullable=False),
)

authenticators = Table(
    "authenticators",
    metadata,
    Column("person_id", ForeignKey("people.id"), primary_key=True, autoincrement=False),
    Column("seed_token", String(32), nullable=False),  # so named that no export holds it
    Column("last_step", Integer, nullable=False),  # the half minute of the last code used
    Column("created_at", Moment, nullable=False),
)

# Those that an admin has switched on.
access_rules = Table("access_rules", metadata, Column("name", String(40), primary_key=True))

rulebook_versions = Table(
    "rulebook_versions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("house", String(40), nullable=False),
    Column("version", Integer, nullable=False),
    Column("digest", String(64), nullable=False, unique=True),
    Column("snapshot", Text, nullable=False),
)

sittings = Table(
    "sittings",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("person_id", ForeignKey("people.id"), nullable=False),
    Column("rulebook_version_id", ForeignKey("rulebook_versions.id"), nullable=False),
    Column("mode", String(20), nullable=False),
    Column("activity", String(40), nullable=False),
    Column("episodes", Integer, nullable=False),
    Column("length", Integer, nullable=False),
    Column("answered", Integer, nullable=False),
    Column("answered_right", Integer, nullable=False),
    Column("started_at", Moment, nullable=False),
    Column("touched_at", Moment, nullable=False),
    Column("options", Text),  # what was chosen at the start, such as a practice table's set-up
    Index("ix_sittings_person", "person_id", "activity", "answered", "length", "touched_at"),
)

# Items, answers and marks are only ever added to. Of an answer's marks, the latest counts.
items = Table(
    "items",
    metadata,
    Column("sitting_id", ForeignKey("sittings.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("episode", Integer, nullable=False),
    Column("question", LargeBinary, nullable=False),
)

answers = Table(
    "answers",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("sitting_id", Integer, nullable=False),
    Column("number", Integer, nullable=False),
    Column("given", Text, nullable=False),
    Column("language", String(2), nullable=False),
    ForeignKeyConstraint(["sitting_id", "number"], ["items.sitting_id", "items.number"]),
    UniqueConstraint("sitting_id", "number"),
)


def _mark_columns() -> list[Column[Any]]:
    return [
        Column("id", Integer, primary_key=True),
        Column("answer_id", ForeignKey("answers.id"), nullable=False, index=True),
        Column("person_id", ForeignKey("people.id"), nullable=False),
        Column("house", String(40), nullable=False),
        Column("mode", String(20), nullable=False),
        Column("skill", String(40), nullable=False),
        Column("clause", String(40), nullable=False),
        Column("case_name", String(20)),
        Column("correct", Boolean, nullable=False),
        Column("assumed", Boolean, nullable=False),
        Column("duration_ms", Integer, nullable=False),
        Column("answered_at", Moment, nullable=False),
        Column("cost_cents", BigInteger, nullable=False),
    ]


marks = Table(
    "marks",
    metadata,
    *_mark_columns(),
    Index(
        "ix_marks_tally", "person_id", "skill", "assumed", "house", "mode", "correct", "duration_ms"
    ),
    Index("ix_marks_time", "person_id", "answered_at"),
)

# An audition's marks wait here until it ends, where no report can show them early.
held_marks = Table("held_marks", metadata, *_mark_columns())

# A practice table in progress, and as it was one step before.
shifts = Table(
    "shifts",
    metadata,
    Column("sitting_id", ForeignKey("sittings.id"), primary_key=True),
    Column("state", LargeBinary, nullable=False),
    Column("previous", LargeBinary),
)

# How one skill went in one mixed sitting, and the schedule that followed.
reviews = Table(
    "reviews",
    metadata,
    Column("sitting_id", ForeignKey("sittings.id"), primary_key=True),
    Column("skill", String(40), primary_key=True),
    Column("person_id", ForeignKey("people.id"), nullable=False),
    Column("house", String(40), nullable=False),
    Column("reviewed_at", Moment, nullable=False),
    Column("scored", Integer, nullable=False),
    Column("scored_right", Integer, nullable=False),
    Column("schedule", Text, nullable=False),
    Index("ix_reviews_person", "person_id", "house"),
)

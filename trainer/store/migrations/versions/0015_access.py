"""Paired sign-ins, counts of failed sign-ins, known browsers and authenticator apps."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def _of_a_person(name: str, *columns: sa.schema.SchemaItem, key: str) -> None:
    op.create_table(
        name,
        *columns,
        sa.ForeignKeyConstraint(["person_id"], ["people.id"], name=op.f(f"fk_{name}_person_id")),
        sa.PrimaryKeyConstraint(*key.split(), name=op.f(f"pk_{name}")),
    )


def upgrade() -> None:
    op.add_column(
        "sign_ins", sa.Column("kind", sa.String(10), nullable=False, server_default="password")
    )
    op.add_column("sign_ins", sa.Column("pairing_hash", sa.String(64), nullable=True))
    op.add_column("sign_ins", sa.Column("pairing_until", sa.DateTime(), nullable=True))
    _of_a_person(
        "failed_tries",
        sa.Column("lane_hash", sa.String(64), nullable=False),
        sa.Column("person_id", sa.Integer(), nullable=True),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("last_at", sa.DateTime(), nullable=False),
        key="lane_hash",
    )
    op.create_index("ix_failed_tries_last_at", "failed_tries", ["last_at"])
    _of_a_person(
        "known_browsers",
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.Column("token_hash", sa.String(64), nullable=False),
        sa.Column("last_at", sa.DateTime(), nullable=False),
        key="person_id token_hash",
    )
    _of_a_person(
        "authenticators",
        sa.Column("person_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("seed_token", sa.String(32), nullable=False),
        sa.Column("last_step", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        key="person_id",
    )
    op.create_table(
        "access_rules",
        sa.Column("name", sa.String(40), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_access_rules")),
    )

"""The practice table's events, and the rounds of "Spot the error"."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def _by_step(name: str, *columns: sa.schema.SchemaItem) -> None:
    op.create_table(
        name,
        sa.Column("sitting_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        *columns,
        sa.ForeignKeyConstraint(["sitting_id"], ["sittings.id"], name=f"fk_{name}_sitting_id"),
        sa.PrimaryKeyConstraint("sitting_id", "number", name=f"pk_{name}"),
    )


def upgrade() -> None:
    _by_step(
        "table_logs",
        sa.Column("happened_at", sa.DateTime(), nullable=False),
        sa.Column("events", sa.LargeBinary(), nullable=False),
    )
    _by_step("films", sa.Column("film", sa.LargeBinary(), nullable=False))

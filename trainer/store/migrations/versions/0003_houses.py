"""A casino's own houses."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    casino = op.create_table(
        "casino",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("set_up", sa.Boolean(), nullable=False),
        sa.Column("default_house", sa.String(length=40), nullable=True),
        sa.Column("zone", sa.String(length=64), nullable=True),
        sa.Column("hidden", sa.JSON(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("changes", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_casino")),
    )
    op.bulk_insert(casino, [{"id": 1, "set_up": False, "hidden": [], "revision": 1, "changes": 0}])
    op.create_table(
        "houses",
        sa.Column("id", sa.String(length=40), nullable=False),
        sa.Column("rulebook_version_id", sa.Integer(), nullable=True),
        sa.Column("draft", sa.Text(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["rulebook_version_id"],
            ["rulebook_versions.id"],
            name=op.f("fk_houses_rulebook_version_id"),
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_houses")),
    )

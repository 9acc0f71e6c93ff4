"""Sign-in slips, and erased people."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    with op.batch_alter_table("links") as batch_op:
        batch_op.add_column(sa.Column("printed_at", sa.DateTime(), nullable=True))

    with op.batch_alter_table("people") as batch_op:
        batch_op.add_column(sa.Column("staff_number", sa.String(length=40), nullable=True))
        batch_op.add_column(sa.Column("erased_at", sa.DateTime(), nullable=True))
        batch_op.create_unique_constraint(batch_op.f("uq_people_staff_number"), ["staff_number"])

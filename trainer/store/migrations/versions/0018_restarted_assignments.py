"""The day on which an assignment started again in another house."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("assignments", sa.Column("restarted_on", sa.Date(), nullable=True))

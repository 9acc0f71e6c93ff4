"""Which request made a situation's last change."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("situations", sa.Column("change_key", sa.String(40), nullable=True))

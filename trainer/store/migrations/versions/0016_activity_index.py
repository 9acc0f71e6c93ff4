"""An index from which everybody's activity is read without visiting their sittings."""

from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.drop_index("ix_sittings_person", "sittings")
    held = ["person_id", "activity", "answered", "length", "touched_at"]
    op.create_index("ix_sittings_person", "sittings", held)

"""Comments on answers, and indexes for reports."""

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    pass

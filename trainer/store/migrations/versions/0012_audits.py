"""Audits of real dealing, and their findings."""

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    pass

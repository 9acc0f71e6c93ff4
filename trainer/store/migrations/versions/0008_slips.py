"""Sign-in slips, and erased people."""

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    pass

"""Comments on answers, and indexes for reports."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "comments",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("sitting_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.Column("author_id", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("read_at", sa.DateTime(), nullable=True),
        sa.Column("once", sa.String(length=40), nullable=False),
        sa.ForeignKeyConstraint(["author_id"], ["people.id"], name="fk_comments_author_id"),
        sa.ForeignKeyConstraint(["person_id"], ["people.id"], name="fk_comments_person_id"),
        sa.ForeignKeyConstraint(["sitting_id"], ["sittings.id"], name="fk_comments_sitting_id"),
        sa.PrimaryKeyConstraint("id", name="pk_comments"),
        sqlite_autoincrement=True,
    )
    for column in ("person_id", "sitting_id"):
        op.create_index(f"ix_comments_{column}", "comments", [column])

    practice = sa.text("mode NOT IN ('mistakes', 'guided', 'exam', 'preview')")
    wrong, exam = ~sa.column("correct", sa.Boolean), sa.text("mode = 'exam'")
    for name, columns, condition in (
        ("by_day", "person_id assumed answered_at id correct duration_ms skill", practice),
        ("by_skill", "skill person_id assumed answered_at correct duration_ms", practice),
        ("wrong", "person_id assumed correct clause cost_cents skill answered_at", wrong),
        ("exam", "person_id assumed answered_at id answer_id correct duration_ms skill", exam),
    ):
        where = sa.and_(~sa.column("assumed", sa.Boolean), condition)
        held = [*columns.split(), "house", "mode"]
        op.create_index(
            f"ix_marks_{name}", "marks", held, sqlite_where=where, postgresql_where=where
        )

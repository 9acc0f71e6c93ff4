"""Written questions."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "written_questions",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("author_id", sa.Integer(), nullable=False),
        sa.Column("retired", sa.Boolean(), nullable=False),
        sa.Column("stem", sa.String(length=64), nullable=False),
        sa.Column("words", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["author_id"], ["people.id"], name=op.f("fk_written_questions_author_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_written_questions")),
    )
    with op.batch_alter_table("written_questions") as batch_op:
        batch_op.create_index(batch_op.f("ix_written_questions_stem"), ["stem"], unique=False)

    op.create_table(
        "written_revisions",
        sa.Column("question_id", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("editor_id", sa.Integer(), nullable=False),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.Column("digest", sa.String(length=64), nullable=False),
        sa.Column("question", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["editor_id"], ["people.id"], name=op.f("fk_written_revisions_editor_id")
        ),
        sa.ForeignKeyConstraint(
            ["question_id"], ["written_questions.id"], name=op.f("fk_written_revisions_question_id")
        ),
        sa.PrimaryKeyConstraint("question_id", "revision", name=op.f("pk_written_revisions")),
    )
    with op.batch_alter_table("written_revisions") as batch_op:
        batch_op.create_index(batch_op.f("ix_written_revisions_digest"), ["digest"], unique=False)

    op.create_table(
        "written_tags",
        sa.Column("question_id", sa.Integer(), nullable=False),
        sa.Column("tag", sa.String(length=40), nullable=False),
        sa.ForeignKeyConstraint(
            ["question_id"], ["written_questions.id"], name=op.f("fk_written_tags_question_id")
        ),
        sa.PrimaryKeyConstraint("question_id", "tag", name=op.f("pk_written_tags")),
    )
    with op.batch_alter_table("written_tags") as batch_op:
        batch_op.create_index(batch_op.f("ix_written_tags_tag"), ["tag"], unique=False)

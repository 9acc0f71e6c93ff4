"""Requirements, attendance, checks, table tests and certifications."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_ABORT = "BEGIN SELECT RAISE(ABORT, 'The history is never edited.'); END"
_HISTORY_GUARDS = {
    "sqlite": (
        f"CREATE TRIGGER history_no_update BEFORE UPDATE ON history {_ABORT}",
        f"CREATE TRIGGER history_no_delete BEFORE DELETE ON history {_ABORT}",
        # REPLACE removes the old row without firing a delete trigger.
        "CREATE TRIGGER history_no_replace BEFORE INSERT ON history "
        "WHEN EXISTS (SELECT 1 FROM history WHERE id = NEW.id) " + _ABORT,
    ),
    "postgresql": (
        "CREATE FUNCTION history_refuse() RETURNS trigger LANGUAGE plpgsql AS "
        "$$ BEGIN RAISE integrity_constraint_violation "
        "USING MESSAGE = 'The history is never edited.'; END $$",
        "CREATE TRIGGER history_no_edit BEFORE UPDATE OR DELETE OR TRUNCATE ON history "
        "FOR EACH STATEMENT EXECUTE FUNCTION history_refuse()",
    ),
}


def _move_reasons_out_of_the_history() -> None:
    reasons = op.create_table(
        "history_reasons",
        sa.Column("entry_id", sa.Integer(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["entry_id"], ["history.id"], name=op.f("fk_history_reasons_entry_id")
        ),
        sa.PrimaryKeyConstraint("entry_id", name=op.f("pk_history_reasons")),
    )
    db, history = op.get_bind(), sa.table("history", sa.column("id"), sa.column("details", sa.JSON))
    for entry_id, details in db.execute(sa.select(history)).all():
        if reason := details.pop("reason", None):
            db.execute(reasons.insert().values(entry_id=entry_id, reason=reason))
            db.execute(history.update().where(history.c.id == entry_id).values(details=details))


def upgrade() -> None:
    _move_reasons_out_of_the_history()
    op.create_table(
        "requirements",
        sa.Column("house", sa.String(length=40), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("terms", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("house", name=op.f("pk_requirements")),
    )
    op.create_table(
        "attendance",
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("house", sa.String(length=40), nullable=False),
        sa.Column("presence", sa.String(length=10), nullable=False),
        sa.Column("minutes", sa.Integer(), nullable=False),
        sa.Column("instructor_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["group_id"], ["groups.id"], name=op.f("fk_attendance_group_id")),
        sa.ForeignKeyConstraint(
            ["instructor_id"], ["people.id"], name=op.f("fk_attendance_instructor_id")
        ),
        sa.ForeignKeyConstraint(["person_id"], ["people.id"], name=op.f("fk_attendance_person_id")),
        sa.PrimaryKeyConstraint("person_id", "day", "group_id", name=op.f("pk_attendance")),
    )
    op.create_table(
        "hands_on_tries",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.Column("house", sa.String(length=40), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("check_key", sa.String(length=20), nullable=False),
        sa.Column("passed", sa.Boolean(), nullable=False),
        sa.Column("struck", sa.Boolean(), nullable=False),
        sa.Column("instructor_id", sa.Integer(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("once", sa.String(length=40), nullable=False),
        sa.ForeignKeyConstraint(
            ["instructor_id"], ["people.id"], name=op.f("fk_hands_on_tries_instructor_id")
        ),
        sa.ForeignKeyConstraint(
            ["person_id"], ["people.id"], name=op.f("fk_hands_on_tries_person_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_hands_on_tries")),
        sa.UniqueConstraint(
            "person_id", "check_key", "once", name=op.f("uq_hands_on_tries_person_id")
        ),
    )
    op.create_table(
        "table_tests",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.Column("house", sa.String(length=40), nullable=False),
        sa.Column("book_version_id", sa.Integer(), nullable=False),
        sa.Column("examiner_id", sa.Integer(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.Column("ended_at", sa.DateTime(), nullable=True),
        sa.Column("outcome", sa.String(length=10), nullable=True),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("checklist", sa.Text(), nullable=False),
        sa.Column("marks", sa.JSON(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["book_version_id"],
            ["rulebook_versions.id"],
            name=op.f("fk_table_tests_book_version_id"),
        ),
        sa.ForeignKeyConstraint(
            ["examiner_id"], ["people.id"], name=op.f("fk_table_tests_examiner_id")
        ),
        sa.ForeignKeyConstraint(
            ["person_id"], ["people.id"], name=op.f("fk_table_tests_person_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_table_tests")),
    )
    with op.batch_alter_table("table_tests") as batch_op:
        batch_op.create_index(batch_op.f("ix_table_tests_person_id"), ["person_id"], unique=False)

    op.create_table(
        "certifications",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.Column("house", sa.String(length=40), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("book_version_id", sa.Integer(), nullable=False),
        sa.Column("signer_id", sa.Integer(), nullable=False),
        sa.Column("signed_at", sa.DateTime(), nullable=False),
        sa.Column("last_day", sa.Date(), nullable=False),
        sa.Column("table_test_id", sa.Integer(), nullable=True),
        sa.Column("exam_ids", sa.JSON(), nullable=False),
        sa.Column("overridden", sa.Integer(), nullable=False),
        sa.Column("override_reason", sa.Text(), nullable=False),
        sa.Column("revoked_at", sa.DateTime(), nullable=True),
        sa.Column("revoker_id", sa.Integer(), nullable=True),
        sa.Column("revoke_reason", sa.Text(), nullable=False),
        sa.Column("needs", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["book_version_id"],
            ["rulebook_versions.id"],
            name=op.f("fk_certifications_book_version_id"),
        ),
        sa.ForeignKeyConstraint(
            ["person_id"], ["people.id"], name=op.f("fk_certifications_person_id")
        ),
        sa.ForeignKeyConstraint(
            ["revoker_id"], ["people.id"], name=op.f("fk_certifications_revoker_id")
        ),
        sa.ForeignKeyConstraint(
            ["signer_id"], ["people.id"], name=op.f("fk_certifications_signer_id")
        ),
        sa.ForeignKeyConstraint(
            ["table_test_id"], ["table_tests.id"], name=op.f("fk_certifications_table_test_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_certifications")),
        sa.UniqueConstraint(
            "person_id", "house", "number", name=op.f("uq_certifications_person_id")
        ),
    )
    for statement in _HISTORY_GUARDS[op.get_bind().dialect.name]:
        op.execute(statement)

"""Audits of real dealing, and their findings."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "audits",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("uploader_id", sa.Integer(), nullable=False),
        sa.Column("person_id", sa.Integer(), nullable=True),
        sa.Column("rulebook_version_id", sa.Integer(), nullable=False),
        sa.Column("source", sa.String(length=10), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("filed_at", sa.DateTime(), nullable=False),
        sa.Column("digest", sa.String(length=64), nullable=True),
        sa.Column("once", sa.String(length=120), nullable=False),
        sa.ForeignKeyConstraint(["person_id"], ["people.id"], name=op.f("fk_audits_person_id")),
        sa.ForeignKeyConstraint(
            ["rulebook_version_id"],
            ["rulebook_versions.id"],
            name=op.f("fk_audits_rulebook_version_id"),
        ),
        sa.ForeignKeyConstraint(["uploader_id"], ["people.id"], name=op.f("fk_audits_uploader_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_audits")),
        sa.UniqueConstraint("once", name=op.f("uq_audits_once")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("audits") as batch_op:
        batch_op.create_index(batch_op.f("ix_audits_digest"), ["digest"], unique=False)
        batch_op.create_index(batch_op.f("ix_audits_uploader_id"), ["uploader_id"], unique=False)

    op.create_table(
        "audit_shares",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("audit_id", sa.Integer(), nullable=False),
        sa.Column("person_id", sa.Integer(), nullable=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("rounds", sa.Integer(), nullable=False),
        sa.Column("timed_rounds", sa.Integer(), nullable=False),
        sa.Column("seconds", sa.Integer(), nullable=False),
        sa.Column("advice", sa.Integer(), nullable=False),
        sa.Column("gaps", sa.Integer(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["audit_id"], ["audits.id"], name=op.f("fk_audit_shares_audit_id")),
        sa.ForeignKeyConstraint(
            ["person_id"], ["people.id"], name=op.f("fk_audit_shares_person_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_audit_shares")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("audit_shares") as batch_op:
        batch_op.create_index(batch_op.f("ix_audit_shares_audit_id"), ["audit_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_audit_shares_person_id"), ["person_id"], unique=False)

    op.create_table(
        "audit_fingerprints",
        sa.Column("audit_id", sa.Integer(), nullable=False),
        sa.Column("fingerprint", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(
            ["audit_id"], ["audits.id"], name=op.f("fk_audit_fingerprints_audit_id")
        ),
        sa.PrimaryKeyConstraint("audit_id", "fingerprint", name=op.f("pk_audit_fingerprints")),
    )
    op.create_index(
        op.f("ix_audit_fingerprints_fingerprint"), "audit_fingerprints", ["fingerprint"]
    )

    op.create_table(
        "findings",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("share_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(length=10), nullable=False),
        sa.Column("state", sa.String(length=10), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("told", sa.Boolean(), nullable=False),
        sa.Column("unread", sa.Boolean(), nullable=False),
        sa.Column("replied", sa.Boolean(), nullable=False),
        sa.Column("clause", sa.String(length=40), nullable=False),
        sa.Column("code", sa.String(length=40), nullable=True),
        sa.Column("round", sa.Text(), nullable=False),
        sa.Column("line", sa.Integer(), nullable=True),
        sa.Column("table_name", sa.Text(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=True),
        sa.Column("cost_cents", sa.BigInteger(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("detail", sa.LargeBinary(), nullable=False),
        sa.Column("round_rows", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["share_id"], ["audit_shares.id"], name=op.f("fk_findings_share_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_findings")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("findings") as batch_op:
        batch_op.create_index(
            "ix_findings_tally",
            [
                "share_id",
                "kind",
                "state",
                "clause",
                "cost_cents",
                "replied",
                "line",
                "seat",
                "table_name",
                "round",
            ],
            unique=False,
        )

    op.create_table(
        "finding_remarks",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("finding_id", sa.Integer(), nullable=False),
        sa.Column("person_id", sa.Integer(), nullable=True),
        sa.Column("author_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(length=10), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["author_id"], ["people.id"], name=op.f("fk_finding_remarks_author_id")
        ),
        sa.ForeignKeyConstraint(
            ["finding_id"], ["findings.id"], name=op.f("fk_finding_remarks_finding_id")
        ),
        sa.ForeignKeyConstraint(
            ["person_id"], ["people.id"], name=op.f("fk_finding_remarks_person_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_finding_remarks")),
    )
    with op.batch_alter_table("finding_remarks") as batch_op:
        batch_op.create_index(
            batch_op.f("ix_finding_remarks_finding_id"), ["finding_id"], unique=False
        )
        batch_op.create_index(
            batch_op.f("ix_finding_remarks_person_id"), ["person_id"], unique=False
        )

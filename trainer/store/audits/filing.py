"""Add an audit, say who dealt it, and remove it."""

from collections.abc import Collection, Mapping
from datetime import date
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from trainer.files.audited.summary import Summary
from trainer.store.audits import audits, findings, fingerprints, remarks, shares
from trainer.store.schema import people

Source = Literal["upload", "observed", "tally", "practice"]
_UNDECIDED = {"state": "open", "told": False, "unread": False, "replied": False}


class Audit(Struct, frozen=True):
    id: int
    uploader_id: int
    rulebook_version_id: int
    source: Source
    title: str
    day: date
    person_id: int | None  # its dealer, if it has only one
    uploader: str
    dealer: str | None


_DEALER = people.alias()
_AUDITS = (
    select(*audits.c[Audit.__struct_fields__[:-2]], people.c.name, _DEALER.c.name)
    .join(people, people.c.id == audits.c.uploader_id)
    .outerjoin(_DEALER, _DEALER.c.id == audits.c.person_id)
)


def _where(db: Connection, condition: ColumnElement[bool]) -> list[Audit]:
    newest_first = _AUDITS.where(condition).order_by(audits.c.day.desc(), audits.c.id.desc())
    return [Audit(*tuple(row)) for row in db.execute(newest_first)]


def by_ids(db: Connection, ids: Collection[int]) -> list[Audit]:
    return _where(db, audits.c.id.in_(ids))


def first_with(db: Connection, column: Literal["once", "digest"], value: str) -> Audit | None:
    return next(reversed(_where(db, audits.c[column] == value)), None)


def add(db: Connection, summary: Summary, dealers: Mapping[str, int | None], **head: object) -> int:
    added = insert(audits).returning(audits.c.id)
    audit_id: int = db.execute(added, {**head, "digest": summary.digest}).scalar_one()
    rows = []
    for name, share in summary.shares.items():
        values = asdict(share) | {"audit_id": audit_id, "name": name, "person_id": dealers[name]}
        del values["entries"]
        share_id = db.scalar(insert(shares).returning(shares.c.id), values | {"version": 1})
        new = {"share_id": share_id, "version": 1, **_UNDECIDED}
        rows += [asdict(entry) | new for entry in share.entries]
    if rows:
        db.execute(insert(findings), rows)
    if rounds := [{"audit_id": audit_id, "fingerprint": each} for each in summary.fingerprints]:
        db.execute(insert(fingerprints), rounds)
    _note_a_sole_dealer(db, audit_id)
    return audit_id


def rounds_shared_with(db: Connection, audit_id: int) -> dict[int, int]:
    """By the other audit's id. One round alone may be the same by chance."""
    own, other = fingerprints.alias(), fingerprints.alias()
    same = select(other.c.audit_id, func.count()).join_from(
        own, other, own.c.fingerprint == other.c.fingerprint
    )
    same = same.where(own.c.audit_id == audit_id, other.c.audit_id != audit_id)
    same = same.group_by(other.c.audit_id).having(func.count() > 1)
    return dict(db.execute(same.order_by(other.c.audit_id)).all())


def _note_a_sole_dealer(db: Connection, audit_id: int) -> None:
    dealers = set(db.scalars(select(shares.c.person_id).filter_by(audit_id=audit_id)))
    sole = dealers.pop() if len(dealers) == 1 else None
    db.execute(update(audits).filter_by(id=audit_id).values(person_id=sole))


def set_dealer(db: Connection, share_id: int, person_id: int | None) -> None:
    """What was decided about a bare name holds for its owner. About somebody else, it does not."""
    share = db.execute(select(shares).filter_by(id=share_id)).one()
    if share.person_id:
        reopened = update(findings).filter_by(share_id=share_id)
        db.execute(reopened.values(version=findings.c.version + 1, **_UNDECIDED))
    else:
        about = remarks.c.finding_id.in_(select(findings.c.id).filter_by(share_id=share_id))
        nobodys = update(remarks).where(about, remarks.c.person_id.is_(None))
        db.execute(nobodys.values(person_id=person_id))
    named = update(shares).filter_by(id=share_id)
    db.execute(named.values(person_id=person_id, version=share.version + 1))
    _note_a_sole_dealer(db, share.audit_id)


def _findings_of(audit_id: int) -> ColumnElement[bool]:
    return findings.c.share_id.in_(select(shares.c.id).filter_by(audit_id=audit_id))


def is_on_a_record(db: Connection, audit_id: int) -> bool:
    """Whether any of it has ever been confirmed against a person."""
    said = select(remarks.c.id).join(findings).where(_findings_of(audit_id))
    confirmed = said.where(remarks.c.kind == "confirmed", remarks.c.person_id.is_not(None))
    return db.execute(confirmed.limit(1)).first() is not None


def remove(db: Connection, audit_id: int) -> None:
    its = _findings_of(audit_id)
    db.execute(delete(remarks).where(remarks.c.finding_id.in_(select(findings.c.id).where(its))))
    db.execute(delete(findings).where(its))
    db.execute(delete(shares).filter_by(audit_id=audit_id))
    db.execute(delete(fingerprints).filter_by(audit_id=audit_id))
    db.execute(delete(audits).filter_by(id=audit_id))


def titles(db: Connection) -> dict[int, str]:
    return {row.id: row.title for row in db.execute(select(audits.c.id, audits.c.title))}


def unmatched_names(db: Connection) -> dict[int, str]:
    unmatched = select(shares.c.id, shares.c.name).where(shares.c.person_id.is_(None))
    return {row.id: row.name for row in db.execute(unmatched)}


def blank(db: Connection, audit_ids: Collection[int], share_ids: Collection[int]) -> None:
    """The titles of the first, and all the free text of the second."""
    db.execute(update(audits).where(audits.c.id.in_(audit_ids)).values(title=""))
    db.execute(update(shares).where(shares.c.id.in_(share_ids)).values(name=""))
    theirs = findings.c.share_id.in_(share_ids)
    db.execute(update(findings).where(theirs).values(note="", round_rows=b""))
    about = remarks.c.finding_id.in_(select(findings.c.id).where(theirs))
    db.execute(update(remarks).where(about, remarks.c.person_id.is_(None)).values(text=""))

"""Recordings that an observer makes at a table, tap by tap."""

from datetime import datetime
from typing import Literal

from msgspec import Struct
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    ForeignKey,
    Integer,
    LargeBinary,
    String,
    Table,
    Text,
    UniqueConstraint,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)

from trainer.store.audits import audits
from trainer.store.schema import Moment, metadata, people

Mode = Literal["full", "quick"]

observations = Table(
    "observations",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("supervisor_id", ForeignKey("people.id"), nullable=False),
    Column("person_id", ForeignKey("people.id"), index=True),  # the dealer
    Column("rulebook_version_id", ForeignKey("rulebook_versions.id"), nullable=False),
    Column("mode", String(10), nullable=False),
    Column("title", Text, nullable=False, info={"personal": True}),
    Column("timed", Boolean, nullable=False),
    Column("taps", Integer, nullable=False),
    Column("started_at", Moment, nullable=False),
    Column("touched_at", Moment, nullable=False),
    Column("rounds_filed", Integer),  # set when it ends
    Column("audit_id", Integer),  # no foreign key: the report may be deleted
    Column("once", String(40), nullable=False),
    UniqueConstraint("supervisor_id", "once"),
    sqlite_autoincrement=True,
)
taps = Table(
    "observation_taps",
    metadata,
    Column("observation_id", ForeignKey("observations.id"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),  # 0 sets the table's limits
    Column("token", String(40), nullable=False),
    Column("kind", String(20), nullable=False),
    Column("stands", Boolean, nullable=False),  # neither an undo nor undone
    Column("round", Integer, nullable=False),
    Column("log_rows", LargeBinary, nullable=False),
    Column("clause", String(40)),
    Column("note", Text, nullable=False, info={"personal": True}),
    Column("tape", LargeBinary),  # all that is known after it; dropped once it is filed
    UniqueConstraint("observation_id", "token"),
)
_O, _T = observations.c, taps.c


class Observation(Struct, frozen=True):
    id: int
    supervisor_id: int
    person_id: int | None
    rulebook_version_id: int
    mode: Mode
    title: str
    timed: bool
    taps: int
    started_at: datetime
    touched_at: datetime
    rounds_filed: int | None
    audit_id: int | None
    once: str
    dealer: str | None
    has_report: bool

    @property
    def ended(self) -> bool:
        return self.rounds_filed is not None


class StoredTap(Struct, frozen=True):
    number: int
    token: str
    kind: str
    round: int
    log_rows: bytes
    clause: str | None
    note: str


_NAMED = select(observations, people.c.name, exists().where(audits.c.id == _O.audit_id)).outerjoin(
    people, people.c.id == _O.person_id
)


def add(db: Connection, **values: object) -> int:
    return int(db.execute(insert(observations).values(**values).returning(_O.id)).scalar_one())


def of_supervisor(
    db: Connection, supervisor_id: int, most: int, **equal: object
) -> list[Observation]:
    """Those that are not filed come first, and then the latest."""
    theirs = _NAMED.where(
        _O.supervisor_id == supervisor_id, *(_O[n] == v for n, v in equal.items())
    )
    ordered = theirs.order_by(_O.audit_id.is_not(None), _O.touched_at.desc(), _O.id.desc())
    return [Observation(*row) for row in db.execute(ordered.limit(most))]


def change(db: Connection, observation_id: int, **values: object) -> None:
    db.execute(update(observations).where(_O.id == observation_id).values(**values))


def remove(db: Connection, observation_id: int) -> None:
    db.execute(delete(taps).where(_T.observation_id == observation_id))
    db.execute(delete(observations).where(_O.id == observation_id))


def add_tap(db: Connection, observation_id: int, **values: object) -> None:
    db.execute(insert(taps), {"observation_id": observation_id, **values})


def has_tap(db: Connection, observation_id: int, token: str) -> bool:
    named = select(_T.number).filter_by(observation_id=observation_id, token=token)
    return db.scalar(named) is not None


def standing(db: Connection, observation_id: int, most: int | None = None) -> list[StoredTap]:
    """The latest first."""
    wanted = select(*(_T[name] for name in StoredTap.__struct_fields__))
    listed = wanted.filter_by(observation_id=observation_id, stands=True).order_by(_T.number.desc())
    return [StoredTap(*row) for row in db.execute(listed.limit(most))]


def latest_tape(db: Connection, observation_id: int) -> bytes:
    kept = select(_T.tape).filter_by(observation_id=observation_id, stands=True)
    return bytes(db.execute(kept.order_by(_T.number.desc()).limit(1)).scalar_one())


def take_back(db: Connection, observation_id: int, number: int) -> None:
    undone = update(taps).filter_by(observation_id=observation_id, number=number)
    db.execute(undone.values(stands=False, tape=None, note=""))


def drop_tapes(db: Connection, observation_id: int) -> None:
    db.execute(update(taps).filter_by(observation_id=observation_id).values(tape=None))


def clauses_noted(db: Connection, supervisor_id: int) -> dict[str, int]:
    """How often the supervisor has noted a fault under each clause, the latest one first."""
    quick = select(_O.id).filter_by(supervisor_id=supervisor_id, mode="quick")
    noted = (
        select(_T.clause, func.count())
        .where(_T.observation_id.in_(quick), _T.stands, _T.clause.is_not(None))
        .group_by(_T.clause)
        .order_by(func.max(_T.observation_id.cast(BigInteger) * 2**31 + _T.number).desc())
    )
    return dict(db.execute(noted).all())

"""Practice tables in progress."""

from msgspec import Struct
from sqlalchemy import Connection, bindparam, delete, insert, select, update

from trainer.store.schema import shifts

_THIS = shifts.c.sitting_id == bindparam("sitting")
_LOAD = select(shifts.c.state, shifts.c.previous).where(_THIS)
_SAVE = update(shifts).where(_THIS)


class Saved(Struct, frozen=True):
    state: bytes
    previous: bytes | None


def add(db: Connection, sitting_id: int, state: bytes) -> None:
    db.execute(insert(shifts), {"sitting_id": sitting_id, "state": state})


def load(db: Connection, sitting_id: int) -> Saved | None:
    row = db.execute(_LOAD, {"sitting": sitting_id}).first()
    return Saved(*row) if row else None


def save(db: Connection, sitting_id: int, state: bytes, previous: bytes | None) -> None:
    db.execute(_SAVE, {"sitting": sitting_id, "state": state, "previous": previous})


def remove(db: Connection, sitting_id: int) -> None:
    db.execute(delete(shifts).where(_THIS), {"sitting": sitting_id})

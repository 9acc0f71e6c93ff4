"""Sign-ins and one-time links. Only a token's hash is kept, so the database lets nobody in."""

import secrets
from datetime import datetime
from hashlib import sha256

from msgspec import Struct
from sqlalchemy import Connection, bindparam, delete, insert, select

from trainer.store import people
from trainer.store.schema import links, sign_ins
from trainer.store.schema import people as people_table

_SIGNED_IN = people.WITH_ROLES.join(sign_ins, sign_ins.c.person_id == people_table.c.id).where(
    sign_ins.c.token_hash == bindparam("token_hash"),
    sign_ins.c.expires_at > bindparam("now"),
    people_table.c.active,
)


class SignIn(Struct, frozen=True):
    id: int
    created_at: datetime
    is_current: bool


class Link(Struct, frozen=True):
    person_id: int | None


def _hashed(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def open_sign_in(db: Connection, person_id: int, now: datetime, until: datetime) -> str:
    token = secrets.token_urlsafe(32)
    db.execute(delete(sign_ins).where(sign_ins.c.expires_at <= now))
    row = {"person_id": person_id, "created_at": now, "expires_at": until}
    db.execute(insert(sign_ins), {"token_hash": _hashed(token), **row})
    return token


def signed_in(db: Connection, token: str, now: datetime) -> people.Person | None:
    rows = db.execute(_SIGNED_IN, {"token_hash": _hashed(token), "now": now})
    return next(iter(people.gathered(rows)), None)


def sign_ins_of(db: Connection, person_id: int, token: str, now: datetime) -> list[SignIn]:
    live = select(sign_ins.c.id, sign_ins.c.created_at, sign_ins.c.token_hash == _hashed(token))
    live = live.where(sign_ins.c.person_id == person_id, sign_ins.c.expires_at > now)
    return [SignIn(*row) for row in db.execute(live.order_by(sign_ins.c.id.desc()))]


def end_sign_in(db: Connection, token: str) -> None:
    db.execute(delete(sign_ins).where(sign_ins.c.token_hash == _hashed(token)))


def end_sign_ins(db: Connection, person_id: int, only: int | None = None) -> None:
    theirs = delete(sign_ins).where(sign_ins.c.person_id == person_id)
    db.execute(theirs if only is None else theirs.where(sign_ins.c.id == only))


def cancel_links(db: Connection, person_id: int | None) -> None:
    db.execute(delete(links).where(links.c.person_id == person_id))


def new_link(db: Connection, person_id: int | None, until: datetime) -> str:
    token = secrets.token_urlsafe(24)
    cancel_links(db, person_id)
    row = {"token_hash": _hashed(token), "person_id": person_id, "expires_at": until}
    db.execute(insert(links), row)
    return token


def link(db: Connection, token: str, now: datetime) -> Link | None:
    live = select(links.c.person_id).where(links.c.token_hash == _hashed(token))
    row = db.execute(live.where(links.c.expires_at > now)).first()
    return Link(row.person_id) if row else None

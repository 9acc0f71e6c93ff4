"""Sign-ins and one-time links. Only a token's hash is kept, so the database lets nobody in."""

import re
import secrets
from datetime import datetime
from hashlib import pbkdf2_hmac, sha256

from msgspec import Struct
from sqlalchemy import Connection, bindparam, delete, func, insert, select

from trainer.store import people
from trainer.store.schema import links, sign_ins
from trainer.store.schema import people as people_table

# No two of these look alike. Twelve of them hold 54 bits.
CODE_LETTERS = "ACDEFHJKMNPRTWXY2346789"
CODE_LENGTH = 12
_IS_SLIP = links.c.printed_at.is_not(None)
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


def _hashed_code(typed: str) -> str:
    """Stretched, because a code is short. Case, spaces and dashes make no difference."""
    code = re.sub(r"[\W_]", "", typed).upper()
    return pbkdf2_hmac("sha256", code.encode(), b"slip", 2000).hex()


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
    """In place of any earlier link. Slips stay good."""
    token = secrets.token_urlsafe(24)
    db.execute(delete(links).filter_by(person_id=person_id, printed_at=None))
    row = {"token_hash": _hashed(token), "person_id": person_id, "expires_at": until}
    db.execute(insert(links), row)
    return token


def new_slip(db: Connection, person_id: int, now: datetime, until: datetime) -> str:
    code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
    row = {"person_id": person_id, "printed_at": now, "expires_at": until}
    db.execute(insert(links), {"token_hash": _hashed_code(code), **row})
    return "-".join(re.findall("....", code))


def live_slips(db: Connection, now: datetime) -> dict[int, int]:
    """How many each person has."""
    live = select(links.c.person_id, func.count()).where(_IS_SLIP, links.c.expires_at > now)
    return {row[0]: row[1] for row in db.execute(live.group_by(links.c.person_id))}


def cancel_slips(db: Connection, person_id: int) -> None:
    db.execute(delete(links).where(links.c.person_id == person_id, _IS_SLIP))


def link(db: Connection, token: str, now: datetime) -> Link | None:
    """By a link's token or a slip's code."""
    hashes = _hashed(token), _hashed_code(token)
    live = select(links.c.person_id).where(links.c.token_hash.in_(hashes))
    row = db.execute(live.where(links.c.expires_at > now)).first()
    return Link(row.person_id) if row else None

"""Sign-ins and one-time links. Only a token's hash is kept, so the database lets nobody in."""

import re
import secrets
from datetime import datetime
from enum import StrEnum
from hashlib import pbkdf2_hmac, sha256

from msgspec import Struct
from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from trainer.store import credentials, people
from trainer.store.schema import authenticators, links, sign_ins
from trainer.store.schema import people as people_table

# No two of these look alike. Twelve of them hold 54 bits.
CODE_LETTERS = "ACDEFHJKMNPRTWXY2346789"
CODE_LENGTH = 12
_IS_SLIP = links.c.printed_at.is_not(None)


class Kind(StrEnum):
    PASSWORD = "password"
    PAIRED = "paired"
    HALFWAY = "halfway"  # the password was right, and the app's code is still to come


_OF_THE_VISIT = (
    *sign_ins.c["id", "kind", "created_at", "expires_at"],
    select(authenticators).where(authenticators.c.person_id == people_table.c.id).exists(),
    credentials.APP_IS_REQUIRED,
)
_SIGNED_IN = (
    people.WITH_ROLES.add_columns(*_OF_THE_VISIT)
    .join(sign_ins, sign_ins.c.person_id == people_table.c.id)
    .where(
        sign_ins.c.token_hash == bindparam("token_hash"),
        sign_ins.c.expires_at > bindparam("now"),
        sign_ins.c.kind != Kind.HALFWAY,
        people_table.c.active,
    )
)


class Visit(Struct, frozen=True):
    """The sign-in that a request comes with."""

    person: people.Person
    id: int
    kind: str
    created_at: datetime
    expires_at: datetime
    has_app: bool
    app_is_required: bool

    @property
    def must_add_app(self) -> bool:
        return self.app_is_required and self.person.is_staff and not self.has_app


class SignIn(Struct, frozen=True):
    id: int
    created_at: datetime
    is_current: bool
    is_paired: bool


class Link(Struct, frozen=True):
    person_id: int | None


def hashed(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def _hashed_code(typed: str) -> str:
    """Stretched, because a code is short. Case, spaces and dashes make no difference."""
    code = re.sub(r"[\W_]", "", typed).upper()
    return pbkdf2_hmac("sha256", code.encode(), b"slip", 2000).hex()


def _new_code() -> str:
    code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
    return "-".join(re.findall("....", code))


def open_sign_in(db: Connection, person_id: int, kind: Kind, now: datetime, until: datetime) -> str:
    token = secrets.token_urlsafe(32)
    db.execute(delete(sign_ins).where(sign_ins.c.expires_at <= now))
    row = {"person_id": person_id, "kind": kind, "created_at": now, "expires_at": until}
    db.execute(insert(sign_ins), {"token_hash": hashed(token), **row})
    return token


def signed_in(db: Connection, token: str, now: datetime) -> Visit | None:
    rows = db.execute(_SIGNED_IN, {"token_hash": hashed(token), "now": now}).all()
    if not rows:
        return None
    cut = -len(_OF_THE_VISIT)
    return Visit(people.gathered(row[:cut] for row in rows)[0], *rows[0][cut:])


def halfway(db: Connection, token: str, now: datetime) -> int | None:
    whose = select(sign_ins.c.person_id).filter_by(token_hash=hashed(token), kind=Kind.HALFWAY)
    person_id: int | None = db.scalar(whose.where(sign_ins.c.expires_at > now))
    return person_id


def prolong(db: Connection, sign_in_id: int, until: datetime) -> None:
    db.execute(update(sign_ins).filter_by(id=sign_in_id).values(expires_at=until))


def sign_ins_of(db: Connection, person_id: int, token: str, now: datetime) -> list[SignIn]:
    c = sign_ins.c
    live = select(c.id, c.created_at, c.token_hash == hashed(token), c.kind == Kind.PAIRED)
    live = live.where(c.person_id == person_id, c.expires_at > now, c.kind != Kind.HALFWAY)
    return [SignIn(*row) for row in db.execute(live.order_by(c.id.desc()))]


def end_sign_in(db: Connection, token: str) -> int | None:
    """Whose it was."""
    ended = delete(sign_ins).filter_by(token_hash=hashed(token))
    person_id: int | None = db.scalar(ended.returning(sign_ins.c.person_id))
    return person_id


def end_sign_ins(db: Connection, person_id: int, only: int | None = None) -> None:
    theirs = delete(sign_ins).where(sign_ins.c.person_id == person_id)
    db.execute(theirs if only is None else theirs.where(sign_ins.c.id == only))


def end_other_sign_ins(db: Connection, sign_in_id: int) -> None:
    """Everybody's."""
    db.execute(delete(sign_ins).where(sign_ins.c.id != sign_in_id))


def new_pairing(db: Connection, sign_in_id: int, until: datetime) -> str:
    code = _new_code()
    pairing = {"pairing_hash": _hashed_code(code), "pairing_until": until}
    db.execute(update(sign_ins).filter_by(id=sign_in_id).values(pairing))
    return code


def pairing(db: Connection, code: str, now: datetime) -> int | None:
    """Whose code it is."""
    whose = select(sign_ins.c.person_id).filter_by(pairing_hash=_hashed_code(code))
    live = whose.where(sign_ins.c.pairing_until > now, sign_ins.c.expires_at > now)
    person_id: int | None = db.scalar(live)
    return person_id


def spend_pairing(db: Connection, code: str) -> bool:
    unspent = update(sign_ins).filter_by(pairing_hash=_hashed_code(code))
    return db.execute(unspent.values(pairing_hash=None, pairing_until=None)).rowcount == 1


def cancel_links(db: Connection, person_id: int | None) -> None:
    db.execute(delete(links).where(links.c.person_id == person_id))


def new_link(db: Connection, person_id: int | None, until: datetime) -> str:
    """In place of any earlier link. Slips stay good."""
    token = secrets.token_urlsafe(24)
    db.execute(delete(links).filter_by(person_id=person_id, printed_at=None))
    row = {"token_hash": hashed(token), "person_id": person_id, "expires_at": until}
    db.execute(insert(links), row)
    return token


def new_slip(db: Connection, person_id: int, now: datetime, until: datetime) -> str:
    code = _new_code()
    row = {"person_id": person_id, "printed_at": now, "expires_at": until}
    db.execute(insert(links), {"token_hash": _hashed_code(code), **row})
    return code


def live_slips(db: Connection, now: datetime) -> dict[int, int]:
    """How many each person has."""
    live = select(links.c.person_id, func.count()).where(_IS_SLIP, links.c.expires_at > now)
    return {row[0]: row[1] for row in db.execute(live.group_by(links.c.person_id))}


def cancel_slips(db: Connection, person_id: int) -> None:
    db.execute(delete(links).where(links.c.person_id == person_id, _IS_SLIP))


def link(db: Connection, token: str, now: datetime) -> Link | None:
    """By a link's token or a slip's code."""
    hashes = hashed(token), _hashed_code(token)
    live = select(links.c.person_id).where(links.c.token_hash.in_(hashes))
    row = db.execute(live.where(links.c.expires_at > now)).first()
    return Link(row.person_id) if row else None

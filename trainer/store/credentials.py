"""Failed tries, the browsers that a person has signed in from, and authenticator apps."""

from datetime import datetime

from sqlalchemy import Connection, delete, insert, select, update

from trainer.store.schema import access_rules, authenticators, failed_tries, known_browsers

_APP_RULE = "staff-need-an-app"
APP_IS_REQUIRED = select(access_rules).filter_by(name=_APP_RULE).exists()


def tries(db: Connection, lane: str) -> tuple[int, datetime] | None:
    """How many, and when the last was."""
    row = db.execute(select(failed_tries).filter_by(lane_hash=lane)).first()
    return (row.tries, row.last_at) if row else None


def set_tries(db: Connection, lane: str, person_id: int | None, count: int, now: datetime) -> None:
    clear_lane(db, lane)
    row = {"lane_hash": lane, "person_id": person_id, "tries": count, "last_at": now}
    db.execute(insert(failed_tries), row)


def clear_lane(db: Connection, lane: str) -> None:
    db.execute(delete(failed_tries).filter_by(lane_hash=lane))


def clear_tries_before(db: Connection, moment: datetime) -> None:
    db.execute(delete(failed_tries).where(failed_tries.c.last_at < moment))


def clear_tries_of(db: Connection, person_id: int) -> None:
    db.execute(delete(failed_tries).filter_by(person_id=person_id))


def knows_browser(db: Connection, person_id: int, token_hash: str) -> bool:
    known = select(known_browsers).filter_by(person_id=person_id, token_hash=token_hash)
    return db.execute(known).first() is not None


def add_browser(db: Connection, person_id: int, token_hash: str, now: datetime, most: int) -> None:
    """Those used longest ago make room for it."""
    theirs = delete(known_browsers).filter_by(person_id=person_id)
    db.execute(theirs.filter_by(token_hash=token_hash))
    latest = select(known_browsers.c.token_hash).filter_by(person_id=person_id)
    kept = db.scalars(latest.order_by(known_browsers.c.last_at.desc()).limit(most - 1)).all()
    db.execute(theirs.where(known_browsers.c.token_hash.not_in(kept)))
    row = {"person_id": person_id, "token_hash": token_hash, "last_at": now}
    db.execute(insert(known_browsers), row)


def forget_browsers(db: Connection, person_id: int) -> None:
    db.execute(delete(known_browsers).filter_by(person_id=person_id))


def app_seed(db: Connection, person_id: int) -> str | None:
    seed: str | None = db.scalar(select(authenticators.c.seed_token).filter_by(person_id=person_id))
    return seed


def add_app(db: Connection, person_id: int, seed: str, step: int, now: datetime) -> None:
    row = {"person_id": person_id, "seed_token": seed, "last_step": step, "created_at": now}
    db.execute(insert(authenticators), row)


def remove_app(db: Connection, person_id: int) -> bool:
    return db.execute(delete(authenticators).filter_by(person_id=person_id)).rowcount == 1


def spend_step(db: Connection, person_id: int, step: int) -> bool:
    """False if this code, or a later one, has been used."""
    unspent = update(authenticators).filter_by(person_id=person_id)
    unspent = unspent.where(authenticators.c.last_step < step)
    return db.execute(unspent.values(last_step=step)).rowcount == 1


def people_with_an_app(db: Connection) -> set[int]:
    return set(db.scalars(select(authenticators.c.person_id)))


def app_is_required(db: Connection) -> bool:
    return bool(db.scalar(select(APP_IS_REQUIRED)))


def require_app(db: Connection, required: bool) -> None:
    db.execute(delete(access_rules).filter_by(name=_APP_RULE))
    if required:
        db.execute(insert(access_rules), {"name": _APP_RULE})

"""How far a new casino has got with its first trainees."""

from sqlalchemy import Connection, select

from trainer.store.people import Role
from trainer.store.schema import people, roles

_TRAINEES = select(people.c.id).join(roles).where(roles.c.role == Role.TRAINEE)
_STAFF = select(roles.c.person_id).where(roles.c.role != Role.TRAINEE)


def a_trainee_has_come_in(db: Connection) -> bool:
    """Staff who are trainees too do not count."""
    come_in = _TRAINEES.where(people.c.password_hash.is_not(None), people.c.id.not_in(_STAFF))
    return bool(db.scalar(select(come_in.exists())))

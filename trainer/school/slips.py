"""Printed slips, with which a person chooses a password: a first one, or one for a forgotten."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct
from sqlalchemy import Connection

from trainer.school import RefusedError, School, charge
from trainer.school.links import LINK_LASTS
from trainer.store import groups, history, tokens
from trainer.store.people import Person, Role
from trainer.words.language import later

MOST_OUT = 20


class Slip(Struct, frozen=True):
    holder: Person
    code: str
    expires_at: datetime


def _issue(school: School, db: Connection, actor: Person, holders: Sequence[Person]) -> list[Slip]:
    """Earlier slips stay good, since they may have been handed out."""
    now, until = school.now(), school.now() + LINK_LASTS
    out = tokens.live_slips(db, now)
    for each in holders:
        if out.get(each.id, 0) >= MOST_OUT:
            message = later("%(name)s has %(n)s unused slips. Cancel those first.")
            raise RefusedError(message, name=each.name, n=MOST_OUT)
        if each.has_password:
            history.record(db, now, actor.id, "reset-slip", each.id)
    return [Slip(each, tokens.new_slip(db, each.id, now, until), until) for each in holders]


def for_person(school: School, actor: Person, person_id: int) -> list[Slip]:
    with school.db.writing() as db:
        holder = charge.account(db, actor, person_id)
        if not holder.active:
            raise RefusedError(later("Make this person active first."))
        return _issue(school, db, actor, [holder])


def for_group(school: School, actor: Person, group_id: int, resets_too: bool = False) -> list[Slip]:
    """For its active trainees who have no password, or for all of them."""
    with school.db.writing() as db:
        members = groups.members(db, Role.TRAINEE)[charge.open_group(db, actor, group_id).id]
        holders = [
            each
            for each in charge.trainees_of(db, actor)
            if each.id in members and each.active and charge.holds_account(actor, each)
            if resets_too or not each.has_password
        ]
        if not holders:
            raise RefusedError(later("Nobody in this group needs a slip."))
        return _issue(school, db, actor, holders)


def cancel(school: School, actor: Person, person_id: int) -> None:
    with school.db.writing() as db:
        tokens.cancel_slips(db, charge.account(db, actor, person_id).id)

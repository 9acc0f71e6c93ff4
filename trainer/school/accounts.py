"""One person's account, as an admin or their supervisor manages it."""

from datetime import timedelta

from msgspec import Struct
from sqlalchemy import Connection

from trainer.files.roster import Entry, folded
from trainer.school import RefusedError, School, access, charge
from trainer.school import people as roll
from trainer.school.exams import terms
from trainer.school.redaction import redact
from trainer.store import attempts, groups, history, people, personal, tokens
from trainer.store.groups import Group
from trainer.store.people import Person, Role
from trainer.words.language import later

_BEFORE_A_DEADLINE = timedelta(hours=1)


class Account(Struct, frozen=True):
    holder: Person
    is_held: bool  # whether the viewer may change it
    groups: list[Group]  # of those that the viewer manages
    other_groups: list[Group]
    slips: int


def find(school: School, viewer: Person, person_id: int) -> Account:
    with school.db.snapshot() as db:
        holder, managed = charge.person(db, viewer, person_id), charge.groups_of(db, viewer)
        theirs = groups.of_person(db, person_id, Role.TRAINEE)
        return Account(
            holder,
            charge.holds_account(viewer, holder),
            [each for each in managed if each in theirs],
            [each for each in managed if each not in theirs and not each.archived],
            tokens.live_slips(db, school.now()).get(person_id, 0),
        )


def change(school: School, actor: Person, person_id: int, version: int, entry: Entry) -> None:
    with school.db.writing() as db:
        holder = charge.account(db, actor, person_id)
        if entry.fault:
            raise RefusedError(entry.fault[0], **entry.fault[1])
        names = entry.username or holder.username, entry.name, entry.staff_number
        roll.rename(db, person_id, version, *names)
        people.change(db, person_id, language=entry.language or None)


def set_active(school: School, actor: Person, person_id: int, active: bool) -> None:
    with school.db.writing() as db:
        holder = charge.account(db, actor, person_id)
        if holder.active != active:
            people.change(db, person_id, version=holder.version + 1)
            roll.set_active(school, db, actor, holder, active)


def _require_no_exam_ending(school: School, db: Connection, person_id: int) -> None:
    """Nothing is saved while the files are rewritten, and an answer sent again may come late."""
    now = school.now()
    ending = attempts.running_past(db, now + _BEFORE_A_DEADLINE)
    if any(each.person_id != person_id and not terms.is_overdue(each, now) for each in ending):
        raise RefusedError(
            later(
                "Somebody is taking an exam or a quiz that ends within the hour, and erasing "
                "pauses the app. Nothing was erased. Try again when they have finished."
            )
        )


def erase(school: School, actor: Person, person_id: int, typed: str) -> bool:
    """`typed` must be their username. False if old copies may linger in the database's file."""
    with school.db.writing() as db:
        holder = charge.account(db, actor, person_id, even_erased=True)
        if holder.id == actor.id:
            raise RefusedError(later("Only another admin can erase you."))
        _require_no_exam_ending(school, db, person_id)
        if not holder.erased_at:
            if folded(typed) != holder.username:
                raise RefusedError(later("That is not their username. Nothing was erased."))
            roll.set_active(school, db, actor, holder, False)
            # No username that a form accepts has a `#`.
            nameless = dict.fromkeys(("name", "username"), f"#{person_id}")
            gone = {"staff_number": None, "erased_at": school.now()}
            people.change_if_unchanged(db, person_id, holder.version, **nameless, **gone)
            access.shut_out(db, person_id)
            redact(db, holder)
            history.record(db, school.now(), actor.id, "erased", person_id)
    return personal.scrub(school.db)

"""Give trainees an account and a group, one at a time or from a roster."""

from collections.abc import Mapping, Sequence
from hashlib import sha256

from msgspec import Struct
from sqlalchemy import Connection

from trainer.files.roster import Entry
from trainer.school import RefusedError, School, charge, matching
from trainer.school.groups import take_in
from trainer.school.matching import Prospect
from trainer.school.people import add_in
from trainer.store import groups, people
from trainer.store.groups import Group
from trainer.store.people import Person, Role
from trainer.words.language import later

SOMEBODY_NEW, LEFT_OUT = "new", "out"


class Preview(Struct, frozen=True):
    group: Group
    prospects: list[Prospect]
    present: set[int]

    @property
    def faults(self) -> int:
        return sum(each.fault is not None for each in self.prospects)

    @property
    def digest(self) -> str:
        """Differs if importing would no longer do what this preview showed."""
        outcomes = [
            (each.username, [person.id for person in (each.known, *each.maybe) if person])
            for each in self.prospects
        ]
        return sha256(repr(outcomes).encode()).hexdigest()


class Enrolled(Struct, frozen=True):
    new: int
    joined: int
    present: int
    left_out: int


def _preview(db: Connection, actor: Person, group_id: int, entries: Sequence[Entry]) -> Preview:
    group = charge.open_group(db, actor, group_id)
    present, in_sight = groups.members(db, Role.TRAINEE)[group_id], charge.trainees_of(db, actor)
    found = matching.prospects(entries, people.everyone(db), in_sight, present)
    return Preview(group, found, present)


def preview(school: School, actor: Person, group_id: int, entries: Sequence[Entry]) -> Preview:
    with school.db.snapshot() as db:
        return _preview(db, actor, group_id, entries)


def _account_for(
    school: School, db: Connection, actor: Person, prospect: Prospect, holder: Person | None
) -> int:
    """An existing account only has its blanks filled in."""
    given = {name: getattr(prospect.entry, name) for name in ("staff_number", "language")}
    if holder is None:
        known = {name: value or None for name, value in given.items()}
        return add_in(
            school, db, prospect.username, prospect.entry.name, {Role.TRAINEE}, actor, **known
        )
    blanks = {name: value for name, value in given.items() if value and not getattr(holder, name)}
    if blanks and charge.holds_account(actor, holder) and not holder.erased_at:
        people.change_if_unchanged(db, holder.id, holder.version, **blanks)
    return holder.id


def _holder(prospect: Prospect, answer: str | None) -> Person | None:
    if not prospect.is_doubtful or (answer == SOMEBODY_NEW and prospect.username):
        return prospect.known
    for each in prospect.maybe:
        if str(each.id) == answer:
            return each
    raise RefusedError(later("Say who is on line %(n)s."), n=prospect.entry.line)


def import_roster(
    school: School,
    actor: Person,
    group_id: int,
    entries: Sequence[Entry],
    digest: str,
    answers: Mapping[int, str],
) -> Enrolled:
    """All or nothing. `answers` settle doubtful lines: a person's id, SOMEBODY_NEW or LEFT_OUT."""
    with school.db.writing() as db:
        plan = _preview(db, actor, group_id, entries)
        if plan.faults or plan.digest != digest:
            message = later("People were added or changed since that preview. Check this one.")
            raise RefusedError(message)
        wanted = [each for each in plan.prospects if answers.get(each.entry.line) != LEFT_OUT]
        holders = [_holder(each, answers.get(each.entry.line)) for each in wanted]
        old = [each for each in holders if each]
        if twice := [each for each in old if old.count(each) > 1]:
            raise RefusedError(later("Two lines are both %(name)s."), name=twice[0].name)
        pairs = zip(wanted, holders, strict=True)
        take_in(school, db, plan.group, [_account_for(school, db, actor, *pair) for pair in pairs])
    present = sum(each.id in plan.present for each in old)
    return Enrolled(
        len(holders) - len(old), len(old) - present, present, len(entries) - len(wanted)
    )


def enrol(school: School, actor: Person, group_id: int, entry: Entry) -> Person:
    """Somebody new, unless their username or staff number is known under that name."""
    with school.db.writing() as db:
        plan = _preview(db, actor, group_id, [entry])
        [prospect] = plan.prospects
        if prospect.fault:
            raise RefusedError(prospect.fault[0], **prospect.fault[1])
        told_apart = prospect.username and (entry.username or entry.staff_number)
        if prospect.maybe and not told_apart:
            message = later(
                "%(name)s has an account already, as %(username)s. If this is another person, "
                "give them a username or staff number of their own."
            )
            other = prospect.maybe[0]
            raise RefusedError(message, name=other.name, username=other.username)
        if prospect.namesake_elsewhere and not told_apart:
            raise RefusedError(
                later(
                    "Somebody outside your groups has this name. If it is the same person, ask an "
                    "admin to add them; if not, give a username or staff number."
                )
            )
        person_id = _account_for(school, db, actor, prospect, prospect.known)
        take_in(school, db, plan.group, [person_id])
        return charge.person(db, actor, person_id)

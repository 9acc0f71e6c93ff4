"""Make and change groups, and say who is in them."""

from collections.abc import Collection

from msgspec import Struct
from sqlalchemy import Connection

from trainer.game.rulebook import Rulebook
from trainer.questions.folding import plain
from trainer.school import NotFoundError, RefusedError, School, charge
from trainer.school.assignments.house_change import Carried, carry_over
from trainer.store import groups, history, people, tokens
from trainer.store.groups import Group
from trainer.store.people import Person, Role
from trainer.words.language import later

MOST_TRAINEES = 500
_NAME_TAKEN = later("There is a group of that name already.")


class ChangedMeanwhileError(RefusedError):
    def __init__(self) -> None:
        super().__init__(
            later(
                "This group was changed meanwhile, so yours is not saved. Open it in another tab "
                "to see how it is, or save again to replace that with yours."
            )
        )


class Roll(Struct, frozen=True):
    group: Group
    trainees: list[Person]
    supervisors: list[Person]


class Overview(Struct, frozen=True):
    rolls: list[Roll]
    trainees: list[Person]  # the active ones whom the viewer may put in a group
    supervisors: list[Person]  # those whom the viewer may appoint
    slips: dict[int, int]  # how many are out, by person

    def roll(self, group_id: int) -> Roll:
        for each in self.rolls:
            if each.group.id == group_id:
                return each
        raise NotFoundError

    @property
    def ungrouped(self) -> list[Person]:
        grouped = {each.id for roll in self.rolls for each in roll.trainees}
        return [each for each in self.trainees if each.id not in grouped]


def _supervisors(db: Connection) -> list[Person]:
    return [each for each in people.everyone(db) if Role.SUPERVISOR in each.roles and each.active]


def overview(school: School, viewer: Person) -> Overview:
    with school.db.snapshot() as db:
        trainees, supervisors = charge.trainees_of(db, viewer), _supervisors(db)
        taught, led = groups.members(db, Role.TRAINEE), groups.members(db, Role.SUPERVISOR)
        rolls = [
            Roll(
                group,
                [each for each in trainees if each.id in taught[group.id]],
                [each for each in supervisors if each.id in led[group.id]],
            )
            for group in charge.groups_of(db, viewer)
        ]
        slips = tokens.live_slips(db, school.now())
    appointable = supervisors if Role.ADMIN in viewer.roles else []
    return Overview(rolls, [each for each in trainees if each.active], appointable, slips)


def houses_on_offer(school: School) -> dict[str, Rulebook]:
    return {
        house: book for house, book in school.books.items() if house not in school.casino.hidden
    }


def _check_house(school: School, house: str) -> None:
    if house not in houses_on_offer(school):
        raise RefusedError(later("Choose a house that trainees can see."))


def _named(db: Connection, actor: Person, name: str) -> list[Group]:
    in_use = (each for each in charge.groups_of(db, actor) if not each.archived)
    return [each for each in in_use if plain(each.name) == plain(name)]


def create(school: School, actor: Person, name: str, house: str) -> int:
    """A supervisor leads the group that they make. Asked twice, it gives the same group."""
    _check_house(school, house)
    with school.db.writing() as db:
        for each in _named(db, actor, name):
            if (each.name, each.house, each.version) != (name, house, 1):
                raise RefusedError(_NAME_TAKEN)
            return each.id
        group_id = groups.add(db, name, house)
        if Role.SUPERVISOR in actor.roles:
            _appoint(school, db, actor, group_id, {actor.id})
        return group_id


def change(
    school: School, actor: Person, group_id: int, version: int, name: str, house: str
) -> Carried:
    """Its trainees and their unfinished assignments follow it to another house."""
    with school.db.writing() as db:
        group, carried = charge.group(db, actor, group_id), Carried()
        if (group.name, group.house) == (name, house):
            return carried
        if group.version != version:
            raise ChangedMeanwhileError
        if plain(name) != plain(group.name) and _named(db, actor, name):
            raise RefusedError(_NAME_TAKEN)
        if house != group.house:
            # The trainees of an archived group have moved on, perhaps to another house.
            charge.open_group(db, actor, group_id)
            _check_house(school, house)
            members = groups.members(db, Role.TRAINEE)[group_id]
            people.set_house(db, members, house)
            carried = carry_over(school, db, actor, group, members, house)
        groups.change(db, group, name=name, house=house)
        return carried


def archive(school: School, actor: Person, group_id: int, archived: bool = True) -> None:
    with school.db.writing() as db:
        groups.change(db, charge.group(db, actor, group_id), archived=archived)


def _appoint(school: School, db: Connection, actor: Person, group_id: int, ids: set[int]) -> None:
    before = groups.members(db, Role.SUPERVISOR)[group_id]
    groups.leave(db, group_id, Role.SUPERVISOR, before - ids)
    groups.join(db, group_id, Role.SUPERVISOR, ids)
    for kind, changed in (("supervisor-added", ids - before), ("supervisor-removed", before - ids)):
        for person_id in sorted(changed):
            history.record(db, school.now(), actor.id, kind, person_id, group=group_id)


def appoint(
    school: School, admin: Person, group_id: int, version: int, supervisor_ids: Collection[int]
) -> None:
    """These become the group's supervisors, and no others."""
    with school.db.writing() as db:
        group, ids = charge.group(db, admin, group_id), set(supervisor_ids)
        if Role.ADMIN not in admin.roles or ids - {each.id for each in _supervisors(db)}:
            raise NotFoundError
        if ids != groups.members(db, Role.SUPERVISOR)[group_id]:
            if group.version != version:
                raise ChangedMeanwhileError
            groups.change(db, group)
            _appoint(school, db, admin, group_id, ids)


def take_in(school: School, db: Connection, group: Group, person_ids: Collection[int]) -> None:
    """Those who are new to the group take its house."""
    present = groups.members(db, Role.TRAINEE)[group.id]
    if len(present | set(person_ids)) > MOST_TRAINEES:
        raise RefusedError(later("A group holds %(n)s trainees at most."), n=MOST_TRAINEES)
    groups.join(db, group.id, Role.TRAINEE, person_ids, school.now())
    people.set_house(db, set(person_ids) - present, group.house)


def add_trainees(
    school: School,
    actor: Person,
    group_id: int,
    person_ids: Collection[int],
    leaving: int | None = None,
) -> None:
    """A supervisor adds only those whom they supervise already. `leaving` makes it a move."""
    with school.db.writing() as db:
        group = charge.open_group(db, actor, group_id)
        if set(person_ids) - {each.id for each in charge.trainees_of(db, actor)}:
            raise NotFoundError
        if leaving and leaving != group_id:
            groups.leave(db, charge.group(db, actor, leaving).id, Role.TRAINEE, person_ids)
        take_in(school, db, group, person_ids)


def take_out(school: School, actor: Person, group_id: int, person_ids: Collection[int]) -> None:
    with school.db.writing() as db:
        present = groups.members(db, Role.TRAINEE)[charge.group(db, actor, group_id).id]
        groups.leave(db, group_id, Role.TRAINEE, present & set(person_ids))

"""What becomes of a group's assignments when the group changes house."""

from collections import defaultdict
from collections.abc import Collection

from msgspec import Struct
from sqlalchemy import Connection

from trainer.school import School
from trainer.school.assignments import subjects
from trainer.school.assignments.standing import due_after_a_late_start, every_standing, is_finished
from trainer.store import assignments, history
from trainer.store.groups import Group
from trainer.store.people import Person


class Carried(Struct):
    moved: int = 0
    put_off: int = 0  # those of them that were given a later due date
    dropped: int = 0  # drills that the new house lacks
    exams_left: int = 0  # an exam belongs to its house


def carry_over(
    school: School, db: Connection, actor: Person, group: Group, members: Collection[int], to: str
) -> Carried:
    """Unfinished work starts again in the new house, with the time that a late joiner has.

    Whoever has met a target stays done.
    """
    held, carried, today = defaultdict(list), Carried(), school.local_now().date()
    for each in every_standing(school, db, members):
        held[each.assignment.id].append(each)
    for given in assignments.given_to(db, [group.id], []):
        states = [each.state for each in held[given.id]]
        if given.house != group.house or is_finished(given, states, today):
            continue
        if given.exam_id:
            carried.exams_left += 1
            continue
        met = {s.person_id: s.progress.met_at for s in held[given.id] if s.progress.met_at}
        assignments.complete(db, given.id, met)
        due_on = due_after_a_late_start(given, today)
        assignments.change_if_unchanged(
            db,
            given.id,
            given.version,
            house=to,
            counts_assumed=subjects.rests_on_assumptions(school, to, given.skill),
            due_on=due_on,
            restarted_on=today if given.begins_at <= school.now() else None,
        )
        facts = {"assignment": given.id, "house": to, "due_on": due_on.isoformat()}
        history.record(db, school.now(), actor.id, "assignment-changed", None, **facts)
        if subjects.is_on_offer(school, to, given.skill, None):
            carried.moved += 1
            carried.put_off += due_on > given.due_on
        else:
            carried.dropped += 1
    return carried

"""The simulated casino's assignments: a course just begun, and a drill that has fallen due."""

from collections.abc import Mapping
from datetime import timedelta
from random import Random

from trainer.school import School, sight
from trainer.school.assignments import boards, changing, course, giving
from trainer.school.assignments.giving import Recipient, Work
from trainer.store.assignments import Extension
from trainer.store.people import Person, Role


def populate(school: School, cast: Mapping[str, Person], rng: Random) -> None:
    """It answers nothing: the trainees' practice so far decides where they stand."""
    supervisor, clock = cast[Role.SUPERVISOR], school.now
    today, then = school.local_now().date(), clock() - timedelta(days=15)
    for group in sight.find_groups(school, supervisor):
        to = Recipient(group_id=group.id)
        days = today - timedelta(days=14), today - timedelta(days=1)
        school.now = lambda: then
        work = Work("drill", *days, skill="ace-table", amount=10, percent=80)
        drill_id, _ = giving.assign(school, supervisor, to, None, work)
        school.now = clock
        course.assign(school, supervisor, to, None, today - timedelta(days=2))
        holders = boards.sheet(school, supervisor, drill_id).holders
        if late := [person.id for person, each in holders if each.state == "overdue"]:
            granted = Extension(today + timedelta(days=3), "Licencia médica (simulada)")
            changing.extend(school, supervisor, rng.choice(late), [drill_id], granted)

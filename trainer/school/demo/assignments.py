"""The simulated casino's assignments: a course just begun, and a drill that has fallen due."""

from collections.abc import Mapping
from datetime import timedelta
from random import Random

from trainer.drills import offered
from trainer.school import School, sight
from trainer.school.assignments import boards, changing, course, giving
from trainer.school.assignments.giving import Recipient, Work
from trainer.school.demo.practising import set_clock
from trainer.store import scores
from trainer.store.assignments import Extension
from trainer.store.people import Person, Role


def _most_practised(school: School, house: str) -> str:
    """So that some have met its target, and some have not."""
    with school.db.reading() as db:
        everybody = scores.scores(db, house, None).values()
    skills = (drill.skill for drill in offered(school.book(house)))
    return max(skills, key=lambda s: sum(min(10, e.by_skill[s].counted.right) for e in everybody))


def populate(school: School, cast: Mapping[str, Person], rng: Random) -> None:
    """It answers nothing: the trainees' practice so far decides where they stand."""
    supervisor, now = cast[Role.SUPERVISOR], school.now()
    today = school.local_now().date()
    for group in sight.find_groups(school, supervisor):
        to = Recipient(group_id=group.id)
        days = today - timedelta(days=28), today - timedelta(days=1)
        set_clock(school, now - timedelta(days=29))
        work = Work(
            "drill", *days, skill=_most_practised(school, group.house), amount=10, percent=80
        )
        drill_id, _ = giving.assign(school, supervisor, to, None, work)
        set_clock(school, now)
        course.assign(school, supervisor, to, None, today - timedelta(days=2))
        holders = boards.sheet(school, supervisor, drill_id).holders
        if late := [person.id for person, each in holders if each.state == "overdue"]:
            granted = Extension(today + timedelta(days=3), "Licencia médica (simulada)")
            changing.extend(school, supervisor, rng.choice(late), [drill_id], granted)

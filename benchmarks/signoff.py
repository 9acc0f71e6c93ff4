"""Readiness for a whole floor, and the sign-off pages."""

from datetime import timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import insert, select

from benchmarks.clients import Client, enrol
from benchmarks.reports import fill
from benchmarks.timing import seconds, spread
from tests.serving import served
from trainer.drills import DRILLS
from trainer.school import School, people, sight, signoff
from trainer.school.signoff import defaults
from trainer.store import attendance, groups, hands_on, history, schema
from trainer.store.people import Role

HOUSE, CLASS, DAYS = "progressive", 25, 30
PAGES = (
    "/floor/sign-off",
    "/floor/sign-off/readiness",
    "/trainees/1/sign-off",
    "/trainees/1/sign-off/record",
    "/floor/history",
)


def fill_classes(school, rng, trainees, supervisor_id):
    """Simulated: thirty days of attendance and of reviews in five skills, and nine checks each."""
    now, ids = school.now(), range(1, trainees + 1)
    with school.db.writing() as db:
        for first in ids[::CLASS]:
            group_id = groups.add(db, f"Class {first}", HOUSE)
            groups.join(db, group_id, Role.TRAINEE, range(first, first + CLASS))
            groups.join(db, group_id, Role.SUPERVISOR, [supervisor_id])
        for person in ids:
            whose, by = {"person_id": person, "house": HOUSE}, {"instructor_id": supervisor_id}
            theirs = db.scalars(select(schema.sittings.c.id).filter_by(person_id=person)).all()
            days = [(sitting, now - timedelta(n)) for n, sitting in enumerate(theirs[:DAYS])]
            score = {"scored": 4, "scored_right": 4, "schedule": "", **whose}
            reviews = [
                {"sitting_id": sitting, "skill": skill, "reviewed_at": at, **score}
                for sitting, at in days
                for skill in rng.sample(list(DRILLS), 5)
            ]
            db.execute(insert(schema.reviews), reviews)
            came = {"group_id": (person - 1) // CLASS + 1, "presence": "present", "minutes": 90}
            entries = [{"day": at.date(), **came, **whose, **by} for _, at in days]
            db.execute(insert(attendance.attendance), entries)
            for n, check in enumerate(defaults.shipped().checks * 3):
                hands_on.add(db, check, day=now.date(), passed=True, once=str(n), **whose, **by)
                history.record(db, now, supervisor_id, "reset-slip", person)


def judge(school, supervisor):
    school.hold_houses()
    with school.db.snapshot() as db:
        trainees = sight.own_trainees(db, supervisor)
        signoff.readiness(school, db, signoff.houses_of(school, db, supervisor, trainees))


def run(rng):
    for trainees, answers in ((50, 100_000), (500, 1_000_000)):
        size = f"{trainees} trainees, {answers:,} answers"
        with TemporaryDirectory() as folder:
            school = School(Path(folder))
            for n in range(trainees):
                people.add(school, f"trainee{n}", f"Simulated {n}", {Role.TRAINEE})
            [username] = enrol(school, 1, Role.SUPERVISOR)
            supervisor = people.find(school, trainees + 1)
            fill(school, rng, trainees, answers)
            fill_classes(school, rng, trainees, supervisor.id)
            warming = seconds(partial(signoff.warm_up, school))
            yield f"warming up readiness, {size}", f"{warming * 1000:.0f} ms"
            first, *later = (seconds(partial(judge, school, supervisor)) for _ in range(21))
            yield f"readiness, first after warming up, {size}", f"{first * 1000:.0f} ms"
            yield f"readiness, {size}", spread(later)
            school.db.close()
            with served(data=folder) as server:
                client = Client(server.url, username)
                for path in PAGES:
                    times = [seconds(partial(client.get, path)) for _ in range(21)][1:]
                    yield f"{path}, {size}", spread(times)

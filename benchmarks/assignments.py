"""The assignments pages, with every trainee in the course's last week."""

from datetime import timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.clients import Client, enrol
from benchmarks.reports import fill
from benchmarks.timing import seconds, spread
from tests.serving import served
from trainer.files.rulebooks import HOUSES
from trainer.school import School, assignments, people
from trainer.school.assignments import course
from trainer.school.assignments.giving import Recipient
from trainer.store import groups
from trainer.store.people import Role

GROUP = 25


def give_the_course(school, trainees):
    supervisor, start = people.find(school, trainees + 1), school.local_now() - timedelta(days=38)
    for n, first in enumerate(range(1, trainees + 1, GROUP)):
        with school.db.writing() as db:
            group_id = groups.add(db, f"Simulated {n}", HOUSES[n % len(HOUSES)])
            groups.join(db, group_id, Role.TRAINEE, range(first, first + GROUP))
            groups.join(db, group_id, Role.SUPERVISOR, [supervisor.id])
        course.assign(school, supervisor, Recipient(group_id), None, start.date())


def run(rng):
    for trainees, answers in ((50, 100_000), (500, 1_000_000)):
        size = f"{trainees} trainees, {answers:,} answers"
        with TemporaryDirectory() as folder:
            school = School(Path(folder))
            trainee = enrol(school, trainees, Role.TRAINEE)[0]
            supervisor = enrol(school, 1, Role.SUPERVISOR)[0]
            fill(school, rng, trainees, answers)
            give_the_course(school, trainees)
            everybody = people.everyone(school)
            with school.db.reading() as db:
                standings = partial(assignments.standings, school, db, everybody)
                times = [seconds(standings) for _ in range(21)]
            yield f"everybody's assignments after a start, {size}", f"{times[0]:.2f} s"
            yield f"everybody's assignments, {size}", spread(times[1:])
            school.db.close()
            with served(data=folder) as server:
                floor = ["/floor/assignments" + end for end in ("", "?group=1", "/1")]
                for name, paths in (
                    (supervisor, [*floor, "/trainees/1/assignments"]),
                    (trainee, ["/today"]),
                ):
                    client = Client(server.url, name)
                    for path in paths:
                        times = [seconds(partial(client.get, path)) for _ in range(21)][1:]
                        yield f"{path} with the course, {size}", spread(times)

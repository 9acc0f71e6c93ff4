"""A simulated casino half a year in: classes of 25 in their course's last week."""

import atexit
import os
import shutil
from contextlib import contextmanager
from datetime import timedelta
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from fsrs import Card
from msgspec.json import encode
from sqlalchemy import insert, select

from benchmarks.clients import Client, enrol
from tests.serving import Server, served
from trainer.drills import DRILLS
from trainer.files.rulebooks import HOUSES, shipped
from trainer.school import School, backups, people
from trainer.school.assignments import course
from trainer.school.assignments.giving import Recipient
from trainer.school.signoff import defaults
from trainer.store import attendance, groups, hands_on, history, schema, sittings
from trainer.store.people import Role
from trainer.words.questions import worded

HOUSE = "progressive"
SIZES = (50, 500)  # trainees
ANSWERS_EACH, SITTING, CLASS, DAYS, CLASS_DAYS = 2000, 20, 25, 180, 30


class Casino(NamedTuple):
    trainees: int
    folder: Path
    school: School
    server: Server

    def __str__(self):
        return f"{self.trainees} trainees, {self.trainees * ANSWERS_EACH:,} answers"

    def client(self, role, number=0):
        return Client(self.server.url, f"{role}{number}", self.school)


def _answer(school, db, rng, trainees):
    """Written directly, about one question: answering a million would take an hour."""
    numbers, count = range(1, SITTING + 1), trainees * ANSWERS_EACH // SITTING
    question = worded(DRILLS["totals"].sitting(shipped(HOUSE), 1, {})[0][0])
    item = {"episode": 1, "question": sittings.packed(question)}
    answer = {"given": encode(question.accepted[0]).decode(), "language": "es"}
    for sitting in range(1, count + 1):
        person, drill = rng.randint(1, trainees), rng.choice(list(DRILLS.values()))
        house = HOUSE if rng.random() < 0.7 else rng.choice(HOUSES)
        now = school.now() - timedelta(days=DAYS) * (1 - sitting / count)
        common = {"person_id": person, "mode": "drill"}
        counts = dict.fromkeys(("episodes", "length", "answered", "answered_right"), SITTING)
        row = {"rulebook_version_id": school.version_ids[house], "activity": drill.skill}
        times = {"started_at": now, "touched_at": now}
        db.execute(insert(schema.sittings), {**common, **row, **counts, **times})
        keys = [{"sitting_id": sitting, "number": number} for number in numbers]
        db.execute(insert(schema.items), [{**key, **item} for key in keys])
        db.execute(insert(schema.answers), [{**key, **answer} for key in keys])
        mark = {**common, "house": house, "skill": drill.skill, "answered_at": now}
        marks = [
            {
                **mark,
                "answer_id": (sitting - 1) * SITTING + number,
                "clause": rng.choice(drill.clauses),
                "correct": (correct := rng.random() < 0.85),
                "cost_cents": 0 if correct else rng.choice((0, 0, 2500, -1250)),
                "assumed": rng.random() < 0.1,
                "duration_ms": rng.randint(500, 9000),
            }
            for number in numbers
        ]
        db.execute(insert(schema.marks), marks)


def _attend(db, rng, now, person, supervisor):
    """Thirty days of attendance and of reviews in five skills, and nine hands-on checks."""
    whose, by = {"person_id": person, "house": HOUSE}, {"instructor_id": supervisor}
    theirs = db.scalars(select(schema.sittings.c.id).filter_by(person_id=person)).all()
    days = [(sitting, now - timedelta(n)) for n, sitting in enumerate(theirs[:CLASS_DAYS])]
    score = {"scored": 4, "scored_right": 4, "schedule": Card(1).to_json(), **whose}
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
        history.record(db, now, supervisor, "reset-slip", person)


@cache
def _built(trainees, seed):
    """The folder goes when the run ends."""
    folder, rng = TemporaryDirectory(prefix="trainer-bench-"), Random(seed)
    atexit.register(folder.cleanup)
    school, ids = School(Path(folder.name)), range(1, trainees + 1)
    enrol(school, trainees, Role.TRAINEE)
    for role in (Role.SUPERVISOR, Role.PIT_BOSS, Role.ADMIN):
        enrol(school, 1, role)
    supervisor, start = people.find(school, trainees + 1), school.local_now() - timedelta(days=38)
    for first in ids[::CLASS]:
        with school.db.writing() as db:
            group_id = groups.add(db, f"Simulated class {first}", HOUSE)
            groups.join(db, group_id, Role.TRAINEE, range(first, first + CLASS))
            groups.join(db, group_id, Role.SUPERVISOR, [supervisor.id])
        course.assign(school, supervisor, Recipient(group_id), None, start.date())
    with school.db.writing() as db:
        _answer(school, db, rng, trainees)
        for person in ids:
            _attend(db, rng, school.now(), person, supervisor.id)
    backups.make_if_due(school)  # or the day's would be made during every timing
    school.db.close()
    return folder.name


def _copy(source, target):
    return (os.link if Path(source).parent.name == "backups" else shutil.copy2)(source, target)


@contextmanager
def opened(trainees, seed):
    """A copy of its own. A casino is built once for each size and seed."""
    with TemporaryDirectory() as name:
        folder = Path(name, "data")
        shutil.copytree(_built(trainees, seed), folder, copy_function=_copy)
        os.sync()
        school = School(folder)
        with (folder / "log").open("w") as log, served(data=folder, stderr=log) as server:
            yield Casino(trainees, folder, school, server)
        school.db.close()


@contextmanager
def newly_set_up(**staff):
    """A school with so many people of each role, and nothing else."""
    with TemporaryDirectory() as name:
        school = School(Path(name))
        for role, count in staff.items():
            enrol(school, count, Role[role.upper()])
        with Path(name, "log").open("w") as log, served(data=name, stderr=log) as server:
            yield Casino(staff.get("trainee", 0), Path(name), school, server)
        school.db.close()

"""Pages that sum over many answers."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import insert

from benchmarks.clients import Client, enrol
from benchmarks.timing import seconds, spread
from tests.serving import served
from trainer.drills import DRILLS
from trainer.files.rulebooks import HOUSES
from trainer.school import School
from trainer.store import schema
from trainer.store.people import Role

SITTING = 20


def fill(school, rng, trainees, answers):
    """Simulated rows, written directly: answering a million questions would take an hour."""
    now, numbers = school.now(), range(1, SITTING + 1)
    with school.db.writing() as db:
        for sitting in range(1, answers // SITTING + 1):
            person, house = rng.randint(1, trainees), rng.choice(HOUSES)
            skill = rng.choice(list(DRILLS))
            common = {"person_id": person, "mode": "drill"}
            counts = dict.fromkeys(("episodes", "length", "answered", "answered_right"), SITTING)
            row = {"rulebook_version_id": school.version_ids[house], "activity": skill, **counts}
            times = {"started_at": now, "touched_at": now}
            db.execute(insert(schema.sittings), {**common, **row, **times})
            keys = [{"sitting_id": sitting, "number": number} for number in numbers]
            db.execute(insert(schema.items), [{**k, "episode": 1, "question": b""} for k in keys])
            db.execute(insert(schema.answers), [{**k, "given": "", "language": "es"} for k in keys])
            mark = {
                **common,
                "house": house,
                "skill": skill,
                "clause": "",
                "cost_cents": 0,
                "answered_at": now,
            }
            marks = [
                {
                    **mark,
                    "answer_id": (sitting - 1) * SITTING + number,
                    "correct": rng.random() < 0.85,
                    "assumed": rng.random() < 0.1,
                    "duration_ms": rng.randint(500, 9000),
                }
                for number in numbers
            ]
            db.execute(insert(schema.marks), marks)


def run(rng):
    for trainees, answers in ((50, 100_000), (500, 1_000_000)):
        with TemporaryDirectory() as folder:
            school = School(Path(folder))
            trainee = enrol(school, trainees, Role.TRAINEE)[0]
            supervisor = enrol(school, 1, Role.SUPERVISOR)[0]
            fill(school, rng, trainees, answers)
            school.db.close()
            with served(data=folder) as server:
                for name, paths in (
                    (supervisor, ["/trainees"]),
                    (trainee, ["/today", "/drills", "/progress", "/handbook/progressive"]),
                ):
                    client = Client(server.url, name)
                    for path in paths:
                        times = [seconds(partial(client.get, path)) for _ in range(21)][1:]
                        yield f"{path}, {trainees} trainees, {answers:,} answers", spread(times)

"""Pages that sum over many answers, their exports, and what their indexes cost an answer."""

from datetime import timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import Request, urlopen

from msgspec.json import encode
from msgspec.structs import replace
from sqlalchemy import insert, select

from benchmarks.clients import Client, enrol
from benchmarks.timing import seconds, spread
from tests.serving import served
from trainer.drills import DRILLS
from trainer.files.rulebooks import HOUSES, shipped
from trainer.school import School
from trainer.store import groups, schema, sittings
from trainer.store.people import Role
from trainer.words.questions import worded

SITTING, CLASS, DAYS = 20, 25, 180
REVIEW = [f"/floor/review{page}" for page in ("", "/trends", "/mistakes", "/answers")]
OTHERS = [
    "/floor",
    "/floor?group=1",
    "/floor/review?house=european",
    "/floor/review?results=exam",
    "/floor/review/answers?skill=payouts",
    "/floor/review/answers?only=cost-house",
    "/floor/review/answers?only=wrong&clause=bank.draw",
    "/trainees/1",
]


def _some_question():
    """Without its table, or a million of them would fill a gigabyte."""
    question = worded(DRILLS["payouts"].questions(shipped(HOUSES[0]), 1, "blackjack")[0])
    bare = replace(question.scene, seats=())
    return replace(question, scene=bare, after=bare, facts=None)


def fill(school, rng, trainees, answers):
    """Simulated rows, written directly: answering a million questions would take an hour."""
    numbers, count, question = range(1, SITTING + 1), answers // SITTING, _some_question()
    item = {"episode": 1, "question": sittings.packed(question)}
    answer = {"given": encode(question.accepted[0]).decode(), "language": "es"}
    with school.db.writing() as db:
        for sitting in range(1, count + 1):
            person, house = rng.randint(1, trainees), rng.choice(HOUSES)
            drill = rng.choice(list(DRILLS.values()))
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


def _put_in_classes(school, trainees):
    with school.db.writing() as db:
        for first in range(1, trainees + 1, CLASS):
            group_id = groups.add(db, f"Simulated class {first}", HOUSES[0])
            groups.join(db, group_id, Role.TRAINEE, range(first, first + CLASS))
            groups.join(db, group_id, Role.SUPERVISOR, [trainees + 1])


def _storing_a_mark(school, rng, trainees):
    with school.db.reading() as db:
        like = dict(db.execute(select(schema.marks).limit(1)).one()._mapping)
    like.update(id=None, assumed=False, answered_at=school.now())

    def store():
        varied = {"person_id": rng.randint(1, trainees), "correct": rng.random() < 0.85}
        with school.db.writing() as db:
            db.execute(insert(schema.marks), like | varied)

    return spread([seconds(store) for _ in range(300)])


def _download(server, client, path):
    with urlopen(Request(server.url + path, headers=client.headers)) as response:
        while response.read(1 << 16):
            pass


def run(rng):
    for trainees, answers in ((50, 100_000), (500, 1_000_000)):
        size = f"{trainees} trainees, {answers:,} answers"
        with TemporaryDirectory() as folder:
            school = School(Path(folder))
            trainee = enrol(school, trainees, Role.TRAINEE)[0]
            supervisor = enrol(school, 1, Role.SUPERVISOR)[0]
            _put_in_classes(school, trainees)
            fill(school, rng, trainees, answers)
            yield f"store a mark, {size}", _storing_a_mark(school, rng, trainees)
            school.db.close()
            with served(data=folder) as server:
                for name, paths in (
                    (trainee, ["/today", "/drills", "/progress", "/handbook/progressive"]),
                    (supervisor, [*REVIEW, *(f"{path}?group=1" for path in REVIEW), *OTHERS]),
                ):
                    client = Client(server.url, name)
                    for path in paths:
                        times = [seconds(partial(client.get, path)) for _ in range(21)][1:]
                        yield f"{path}, {size}", spread(times)
                for kind in ("csv", "xlsx"):
                    path = f"/floor/review/answers?group=1&format={kind}"
                    yield (
                        f"{path}, {size}",
                        f"{seconds(partial(_download, server, client, path)):.1f} s",
                    )

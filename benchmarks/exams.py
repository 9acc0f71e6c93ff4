"""A class at an exam on the real server, and its author afterwards."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from benchmarks.clients import Client, enrol
from benchmarks.server import TABLE
from benchmarks.timing import seconds, spread
from tests.serving import served
from trainer.exams.draft import FromTag
from trainer.school import School, people, written
from trainer.school.demo.responses import simulated_response
from trainer.school.exams import authoring
from trainer.store import answers, attempts
from trainer.store.people import Role

WRITTEN = 20


def publish(school, author):
    """The certification exam, with written questions besides."""
    written.import_gift(
        school, author, "\n\n".join(f"Type {n}. {{#{n}}}" for n in range(99)), ["a"]
    )
    exam = authoring.find(
        school, authoring.create_certification(school, author, "progressive", "1")
    )
    draft = replace(exam.draft, parts=(FromTag("a", count=WRITTEN), *exam.draft.parts))
    authoring.save(school, exam.id, exam.revision, draft)
    authoring.publish(school, author, exam.id)


def sit(school, client, rng):
    with school.db.reading() as db:
        attempt = attempts.by_id(db, int(client.paper.rpartition("/")[2]))
        items = answers.items_of(db, attempt.questions_id, 1, 1000)
    sent = [(f"written/{n}", {"given": n, "stamp": 1}) for n in range(1, WRITTEN + 1)]
    sent += [
        (f"questions/answers/{i.number}", simulated_response(i.question, rng, rng.random() < 0.1))
        for i in items
    ]
    return [
        seconds(
            lambda path=path, fields=fields: client.post(f"{client.paper}/{path}", fields, TABLE)
        )
        for path, fields in sent
    ]


def run(rng):
    with TemporaryDirectory() as folder:
        school = School(Path(folder))
        [boss], names = enrol(school, 1, Role.PIT_BOSS), enrol(school, 100, Role.TRAINEE)
        publish(school, people.find(school, 1))
        with served(data=folder) as server, ThreadPoolExecutor(100) as pool:

            def arrive(name):
                client = Client(server.url, name)
                client.paper = client.post("/exams/1/attempts/1", {})
                client.get(client.paper)
                return client

            clients = []
            took = seconds(lambda: clients.extend(pool.map(arrive, names)))
            yield "100 trainees sign in and start an exam of 74 questions", f"{took:.1f} s"
            times = [sit(school, client, rng) for client in clients]
            yield "a written answer", spread([t for each in times for t in each[:WRITTEN]])
            yield "a table answer", spread([t for each in times for t in each[WRITTEN:]])
            handing_in = (seconds(lambda c=c: c.post(f"{c.paper}/hand-in", {})) for c in clients)
            yield "handing in", spread(list(handing_in))
            author = Client(server.url, boss)
            for what, path in {
                "the editor, first and later": "/desk/exams/1",
                "a class of 100": "/floor/exams/1",
                "the questions' figures, 100 papers": "/desk/exams/1/versions/1",
                "a dry run, 100 papers": "/desk/exams/1/versions/1/regrade?void=round-1",
            }.items():
                times = [seconds(lambda path=path: author.get(path)) for _ in range(3)]
                yield what, f"{times[0] * 1000:.0f} ms, then {min(times) * 1000:.0f} ms"
        school.db.close()

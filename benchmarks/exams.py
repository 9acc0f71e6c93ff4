"""A class at an exam on the real server, and its author afterwards."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from time import perf_counter, sleep

from msgspec.structs import replace

from benchmarks.casino import newly_set_up
from benchmarks.clients import TABLE
from benchmarks.memory import peak_megabytes
from benchmarks.timing import seconds, spread
from trainer.exams.draft import FromTag
from trainer.school import people, written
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


def sit(client, paper, rng):
    with client.school.db.reading() as db:
        attempt = attempts.by_id(db, int(paper.rpartition("/")[2]))
        items = answers.items_of(db, attempt.questions_id, 1, 1000)
    sent = [(f"written/{n}", {"given": n, "stamp": 1}) for n in range(1, WRITTEN + 1)]
    sent += [
        (f"questions/answers/{i.number}", simulated_response(i.question, rng, rng.random() < 0.1))
        for i in items
    ]
    return [seconds(partial(client.post, f"{paper}/{path}", TABLE, **form)) for path, form in sent]


def arrive_together(casino):
    """Each trainee with the address of their paper, and the time until the last has it open."""

    def arrive(number):
        client = casino.client(Role.TRAINEE, number)
        paper = client.post("/exams/1/attempts/1").location
        client.get(paper)
        return client, paper

    began = perf_counter()
    with ThreadPoolExecutor(casino.trainees) as pool:
        return list(pool.map(arrive, range(casino.trainees))), perf_counter() - began


def run(rng):
    for trainees, notice in ((10, 0), (100, 0), (100, 30)):
        with newly_set_up(pit_boss=1, trainee=trainees) as casino:
            publish(casino.school, people.find(casino.school, 1))
            sleep(notice)
            seated, took = arrive_together(casino)
            what = f"{trainees} sign in and start 74 questions, {notice} s after publishing"
            yield what, f"{took:.1f} s, {peak_megabytes(casino.server.process.pid):.0f} MB"
            if not notice:
                yield from afterwards(casino, seated, rng)


def afterwards(casino, seated, rng):
    times = [sit(client, paper, rng) for client, paper in seated]
    yield "a written answer", spread([t for each in times for t in each[:WRITTEN]])
    yield "a table answer", spread([t for each in times for t in each[WRITTEN:]])
    yield "handing in", spread([seconds(partial(c.post, f"{at}/hand-in")) for c, at in seated])
    author = casino.client(Role.PIT_BOSS)
    for what, path in {
        "the editor": "/desk/exams/1",
        "the class": "/floor/exams/1",
        "the questions' figures": "/desk/exams/1/versions/1",
        "a dry run of a regrade": "/desk/exams/1/versions/1/regrade?void=round-1",
    }.items():
        times = [seconds(partial(author.get, path)) for _ in range(3)]
        yield (
            f"{what}, {len(seated)} papers",
            f"{times[0] * 1000:.0f} ms, then {min(times) * 1000:.0f} ms",
        )

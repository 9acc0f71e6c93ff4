"""Graded answers on the real server, each with its durable commit."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from benchmarks.clients import Client, enrol
from benchmarks.timing import seconds, spread
from tests.dealers import as_action, faultless
from tests.serving import served
from trainer.drills import DRILLS
from trainer.school import School, table
from trainer.school.demo.responses import simulated_response
from trainer.shift import flow, marking
from trainer.shift.state import Options
from trainer.store import answers, people
from trainer.store.people import Role

TABLE = {"X-Table": "1"}


def taps(school, client, seed):
    """Start each drill, and list the answers to send: nine in ten are right."""
    planned, rng = [], Random(seed)
    for skill in rng.sample(list(DRILLS), 7):
        path = client.post(f"/drills/progressive/{skill}", {})
        with school.db.reading() as db:
            items = answers.items_of(db, int(path.rpartition("/")[2]), 1, 1000)
        for item in (item for item in items if not item.answer):
            response = simulated_response(item.question, rng, slip=rng.random() < 0.1)
            planned.append(partial(client.post, f"{path}/answers/{item.number}", response, TABLE))
    return planned


def tap_away(planned, count, every, delay):
    sleep(delay)
    times = []
    for tap in planned[:count]:
        times.append(seconds(tap))
        sleep(max(0, every - times[-1]))
    return times


def load(school, clients, rng, count, every, plan=taps):
    plans = [plan(school, client, rng.getrandbits(32)) for client in clients]
    began = perf_counter()
    with ThreadPoolExecutor(len(clients)) as pool:
        runs = [pool.submit(tap_away, each, count, every, rng.random() * every) for each in plans]
    times = [time for each in runs for time in each.result()]
    return f"{len(times) / (perf_counter() - began):.0f} a second, {spread(times)}"


def at_the_table(school, client, seed):
    """A whole seven-player shoe, worked out in advance and then opened on the server."""
    options, book, rng = Options("practice", players=7), school.books["progressive"], Random(seed)
    with school.db.reading() as db:
        person = people.by_id(db, people.id_of(db, client.username))
    path, shift = (
        f"/table/{table.start(school, person, options, seed)}",
        flow.begin(book, options, seed),
    )
    planned = []
    while not shift.over:
        response = faultless(shift, book, rng)
        planned.append(partial(client.post, f"{path}/answers/{len(planned) + 1}", response, TABLE))
        shift = marking.mark(shift, book, as_action(response)).shift
    return planned


def run(rng):
    with TemporaryDirectory() as folder:
        school = School(Path(folder))
        names = enrol(school, 300, Role.TRAINEE)
        with served(data=folder) as server, ThreadPoolExecutor(100) as pool:

            def arrive(name):
                client = Client(server.url, name)
                client.get(client.post(f"/drills/progressive/{rng.choice(list(DRILLS))}", {}))
                return client

            began = perf_counter()
            clients = list(pool.map(arrive, names[:100]))
            yield (
                "100 trainees sign in and open a drill together",
                f"{perf_counter() - began:.1f} s",
            )
            yield "answers, 1 client", load(school, clients[:1], rng, 60, 0)
            yield "answers, 50 clients with no pause", load(school, clients[1:51], rng, 60, 0)
            yield (
                "table steps, 50 clients with no pause",
                load(school, clients[:50], rng, 60, 0, at_the_table),
            )
            times = tap_away(at_the_table(school, clients[0], rng.getrandbits(32)), 10_000, 0, 0)
            yield "table steps, the first 100 of a shoe", spread(times[:100])
            yield "table steps, the last 100 of a shoe", spread(times[-100:])
            clients += pool.map(arrive, names[100:])
            yield "answers, 300 trainees, one every 2 s each", load(school, clients, rng, 8, 2)
        school.db.close()

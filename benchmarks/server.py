"""Graded answers on the real server, each with its durable commit, beside a bare endpoint."""

import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median
from subprocess import DEVNULL

from sqlalchemy import func, select

from benchmarks.casino import SIZES, opened
from benchmarks.classes import at_drills, at_the_table, tap_away
from benchmarks.clients import Client
from benchmarks.memory import peak_megabytes
from benchmarks.timing import spread
from tests.serving import served
from trainer.store.people import Role
from trainer.store.schema import answers

CLIENTS, TAPS, TURNS = 50, 40, 3


def at_the_bare_endpoint(client, rng, count):
    return [partial(client.post, "/answer", answer=rng.random()) for _ in range(count)]


def stored_answers(school):
    with school.db.reading() as db:
        return db.scalar(select(func.max(answers.c.id)))


def graded(school, plans, every=0):
    """As `tap_away`, but each tap must have left an answer."""
    before = stored_answers(school)
    times, took = tap_away(plans, every)
    assert stored_answers(school) - before == len(times)
    return times, took


def flat_out(rng, trainees, bare):
    """The three take turns, so that the machine's moods fall on all alike."""
    kinds = {
        "the bare endpoint": (at_the_bare_endpoint, bare),
        "drill answers": (at_drills, trainees),
        "table steps": (at_the_table, trainees),
    }
    rates, times = {name: [] for name in kinds}, {name: [] for name in kinds}
    for _ in range(TURNS):
        for name, (plan, clients) in kinds.items():
            plans, school = [plan(client, rng, TAPS) for client in clients], clients[0].school
            each, took = graded(school, plans) if school else tap_away(plans)
            rates[name].append(len(each) / took)
            times[name] += each
    for name, rate in rates.items():
        share = median(rate) / median(rates["the bare endpoint"])
        figure = f"{median(rate):.0f} a second, {share:.2f} of the bare; {spread(times[name])}"
        yield f"{name}, {CLIENTS} clients with no pause", figure


def run(rng):
    seed = rng.getrandbits(32)
    for size in SIZES:
        with opened(size, seed) as casino, ThreadPoolExecutor(4) as pool:
            clients = list(pool.map(partial(casino.client, Role.TRAINEE), range(min(size, 300))))
            yield "--", str(casino)
            yield "drill answers, 1 client", spread(tap_away([at_drills(clients[0], rng, 99)])[0])
            for client in clients[:2]:  # the first shoe fills the cache of pictures
                shoe, _ = graded(casino.school, [at_the_table(client, rng, 10_000)])
            yield "table steps, the first 100 of a shoe", spread(shoe[:100])
            yield "table steps, the last 100 of a shoe", spread(shoe[-100:])
            command = sys.executable, "-m", "benchmarks.bare", casino.folder.parent
            with served(command=command, stderr=DEVNULL) as bare:
                visitors = [Client(bare.url, str(n)) for n in range(CLIENTS)]
                yield from flat_out(rng, clients[:CLIENTS], visitors)
            # Over a minute, so that it takes in all that the server does unasked.
            plans = [(at_drills, at_the_table)[n % 2](c, rng, 35) for n, c in enumerate(clients)]
            times, _ = graded(casino.school, plans, every=2)
            yield (
                f"{len(clients)} trainees at drills and tables, a tap every 2 s",
                f"{spread(times)}; all {len(times):,} graded",
            )
            yield "the server's peak memory", f"{peak_megabytes(casino.server.process.pid):.0f} MB"

"""A class that answers: each trainee's taps are worked out beforehand, and then sent."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random
from threading import Event
from time import perf_counter

from benchmarks.clients import TABLE
from benchmarks.timing import seconds
from tests.dealers import as_action, faultless
from trainer.drills import DRILLS
from trainer.school import table
from trainer.school.demo.responses import simulated_response
from trainer.shift import flow, marking
from trainer.shift.state import Options
from trainer.store import answers, people

HOUSE = "progressive"


def at_drills(client, rng, count):
    """Nine in ten are right."""
    taps = []
    for skill in rng.sample(list(DRILLS), len(DRILLS)):
        path = client.post(f"/drills/{HOUSE}/{skill}").location
        with client.school.db.reading() as db:
            items = answers.items_of(db, int(path.rpartition("/")[2]), 1, 1000)
        for item in (item for item in items if not item.answer):
            response = simulated_response(item.question, rng, slip=rng.random() < 0.1)
            taps.append(partial(client.post, f"{path}/answers/{item.number}", TABLE, **response))
        if len(taps) >= count:
            break
    return taps[:count]


def at_the_table(client, rng, count):
    """Seven players and a new shoe, to its end at the most."""
    school, seed, options = client.school, rng.getrandbits(32), Options("practice", players=7)
    with school.db.reading() as db:
        person = people.by_id(db, people.id_of(db, client.username))
    path, book = f"/table/{table.start(school, person, options, seed)}", school.books[HOUSE]
    shift, taps = flow.begin(book, options, seed), []
    while not shift.over and len(taps) < count:
        response = faultless(shift, book, rng)
        taps.append(partial(client.post, f"{path}/answers/{len(taps) + 1}", TABLE, **response))
        shift = marking.mark(shift, book, as_action(response)).shift
    return taps


def tap_away(plans, every=0, stop=None):
    """Each tap's time, and the whole time. A trainee taps once in `every` seconds, until `stop`."""
    stop, rng = stop or Event(), Random(0)

    def trainee(taps, pause):
        times, left = [], iter(taps)
        while not stop.wait(max(pause, 0)) and (tap := next(left, None)):
            times.append(seconds(tap))
            pause = every - times[-1]
        return times

    began = perf_counter()
    with ThreadPoolExecutor(len(plans)) as pool:
        runs = [pool.submit(trainee, taps, rng.random() * every) for taps in plans]
    return [time for each in runs for time in each.result()], perf_counter() - began

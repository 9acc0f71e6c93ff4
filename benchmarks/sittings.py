"""Starting each kind of sitting, and what follows one, for trainees with 2,000 answers each."""

from functools import partial

from benchmarks.casino import HOUSE, SIZES, opened
from benchmarks.classes import at_the_table, tap_away
from benchmarks.clients import TABLE
from benchmarks.timing import seconds, spread
from trainer.drills import DRILLS
from trainer.store.people import Role


def _start(client, path, **fields):
    client.get(address := client.post(path, **fields).location)
    return address


def run(rng):
    seed = rng.getrandbits(32)
    for size in SIZES:
        with opened(size, seed) as casino:
            yield "--", str(casino)
            clients = [casino.client(Role.TRAINEE, n) for n in range(20)]
            for what, paths in {
                "a drill": [f"/drills/{HOUSE}/{skill}" for skill in DRILLS],
                "the day's sitting": ["/today/today"],
                "a sprint": ["/today/sprint"],
                "spotting errors": [f"/spot/start/{HOUSE}"],
            }.items():
                times = [seconds(partial(_start, c, rng.choice(paths))) for c in clients]
                yield f"starting {what}, with its first page", spread(times)
            watching = [(c, _start(c, f"/spot/start/{HOUSE}")) for c in clients]
            verdicts = (
                partial(c.post, f"{at}/answers/1", TABLE, verb="no-mistake") for c, at in watching
            )
            yield "a verdict on a round that was watched", spread(list(map(seconds, verdicts)))
            shoe = at_the_table(clients[0], rng, 10_000)
            tap_away([shoe])
            table = shoe[0].args[0].partition("/answers")[0]
            record = clients[0].get(table).location
            yield "a whole shoe's result", spread(clients[0].times(record, 10))
            yield "a whole shoe's log", spread(clients[0].times(f"{table}/log", 10))

"""Pages that sum over many answers."""

from functools import partial
from statistics import median

from benchmarks.casino import CLASS, SIZES, opened
from benchmarks.classes import at_drills, tap_away
from benchmarks.timing import seconds, spread
from trainer.store.people import Role

_OF_ANY_GROUP = (
    "/floor",
    *(f"/floor/review{page}" for page in ("", "/trends", "/mistakes", "/answers")),
    "/floor/assignments",
    "/floor/sign-off/readiness",
)
PAGES = {
    Role.TRAINEE: ("/today", "/drills", "/table", "/progress", "/handbook/progressive"),
    Role.SUPERVISOR: (
        *_OF_ANY_GROUP,
        *(f"{path}?group=1" for path in _OF_ANY_GROUP),
        "/floor/review?house=european",
        "/floor/review?results=exam",
        "/floor/review/answers?skill=payouts",
        "/floor/review/answers?only=cost-house",
        "/floor/review/answers?only=wrong&clause=bank.draw",
        "/floor/assignments/1",
        "/floor/groups",
        "/floor/groups/1",
        "/floor/sign-off",
        "/floor/history",
        *(
            f"/trainees/1{page}"
            for page in ("", "/overview", "/assignments", "/account", "/sign-off")
        ),
        "/trainees/1/sign-off/record",
    ),
    Role.PIT_BOSS: ("/desk",),
    Role.ADMIN: ("/people",),
}


def amid_answers(casino, supervisor, rng):
    """Progress is remembered for each trainee until they answer again."""
    plans = [at_drills(casino.client(Role.TRAINEE, n), rng, 20) for n in range(CLASS)]
    times = []
    for taps in zip(*plans, strict=True):
        tap_away([taps])
        times.append(seconds(partial(supervisor.get, "/floor")))
    return times


def run(rng):
    seed, smaller = rng.getrandbits(32), {}
    for size in SIZES:
        with opened(size, seed) as casino:
            supervisor = casino.client(Role.SUPERVISOR)
            took = seconds(partial(supervisor.get, "/floor"))
            yield f"/floor as soon as the server is up, {casino}", f"{took * 1000:.0f} ms"
            yield (
                f"/floor, each time after a class has answered, {casino}",
                spread(amid_answers(casino, supervisor, rng)),
            )
            for role, paths in PAGES.items():
                client = casino.client(role)
                for path in paths:
                    times = client.times(path)
                    growth = median(times) / smaller.setdefault(path, median(times))
                    than = "" if size == SIZES[0] else f"; {growth:.1f} x the smaller casino's"
                    yield f"{path}, {casino}", spread(times) + than

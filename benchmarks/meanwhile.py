"""Long jobs while a class is answering: how long each takes, and what the class feels."""

import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from html import unescape
from threading import Event

from benchmarks.casino import SIZES, opened
from benchmarks.classes import at_the_table, tap_away
from benchmarks.logs import HOUSE, dealt, save
from benchmarks.memory import megabytes
from benchmarks.timing import seconds, spread
from benchmarks.written import simulated_gift
from trainer.store.people import Role

CLASS, EVERY = 50, 1


def previewed_and_confirmed(client, path, file):
    carried = r'<input type="hidden" name="(name|content|digest)" value="([^"]*)"'
    fields = re.findall(carried, client.upload(path, file).text)
    assert client.post(path, **{name: unescape(value) for name, value in fields}).location


def jobs(casino, rng):
    """The files are of the usual size in the smaller casino, and ten times that in the larger."""
    supervisor, boss = casino.client(Role.SUPERVISOR), casino.client(Role.PIT_BOSS)
    scale, folder = casino.trainees // SIZES[0], casino.folder
    yield "nothing else", lambda: Event().wait(5)
    yield "the supervisor's first screen, 20 times", partial(supervisor.times, "/floor", 19)
    for kind, group in (("csv", ""), ("xlsx", "1")):
        path = f"/floor/review/answers?group={group}&format={kind}"
        whose = "a group's" if group else "everybody's"
        yield f"{whose} answers as {kind}", partial(supervisor.download, path)
    yield "one person's export", partial(supervisor.download, "/trainees/1/account/export", True)
    for kind, rows in (("csv", 24_000 * scale), ("xlsx", 5_000 * scale)):
        log = save(folder / f"log.{kind}", dealt(rng, rows, wrong=0.02))
        upload = partial(supervisor.upload, "/floor/audits/upload", log, house=HOUSE)
        yield f"auditing {rows:,} rows of {kind}", upload
    (gift := folder / "bank.gift").write_text(simulated_gift(rng, 500 * scale))
    importing = partial(previewed_and_confirmed, boss, "/desk/questions/import", gift)
    yield f"importing {500 * scale:,} questions", importing
    names = (f"Newcomer {rng.getrandbits(32)}" for _ in range(45 * scale))
    (roster := folder / "roster.csv").write_text("\n".join(("Name", *names)))
    importing = partial(previewed_and_confirmed, supervisor, "/floor/groups/2/roster", roster)
    yield f"importing {45 * scale} trainees", importing
    yield "printing their slips", partial(supervisor.post, "/floor/groups/2/slips")
    yield (
        "downloading a backup",
        partial(casino.client(Role.ADMIN).download, "/people/backups/download", True),
    )


def during(job, casino, plans):
    stop, held = Event(), []
    with ThreadPoolExecutor() as pool:
        answering, working = pool.submit(tap_away, plans, EVERY, stop), pool.submit(seconds, job)
        while not stop.wait(0.4):
            held.append(megabytes(casino.server.process.pid))
            if working.done():
                stop.set()
    times, _ = answering.result()
    felt = f"{spread(times)}, worst {max(times) * 1000:.0f} ms"
    return f"{working.result():.1f} s, {max(held):.0f} MB; the class's {len(times)} taps: {felt}"


def run(rng):
    seed = rng.getrandbits(32)
    for size in SIZES:
        with opened(size, seed) as casino:
            yield "--", str(casino)
            trainees = [casino.client(Role.TRAINEE, n) for n in range(CLASS)]
            plans = [iter(at_the_table(client, rng, 100 + size // 2)) for client in trainees]
            for what, job in jobs(casino, rng):
                yield what, during(job, casino, plans)
            assert all(next(taps, None) for taps in plans), "a trainee ran out of taps"

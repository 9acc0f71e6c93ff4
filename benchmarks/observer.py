"""An observer's tap, early and late in a long recording."""

from functools import partial

from msgspec import to_builtins

from benchmarks.casino import newly_set_up
from benchmarks.timing import seconds, spread
from tests.audit.tables import Casino
from tests.observing.observer import start
from trainer.audit.rows import rows_of
from trainer.store.people import Role
from trainer.web.observing.wording import cells_of

ROUNDS = 200


def run(rng):
    with newly_set_up(supervisor=1) as casino:
        school, supervisor = casino.school, casino.client(Role.SUPERVISOR)
        observer, times = start(supervisor, dealer=""), {}
        for row in rows_of(Casino(school.book("progressive"), rng).rounds(ROUNDS)):
            cells = {**to_builtins(cells_of(row)), "card": str(row.card or "")}
            took = seconds(partial(observer.tap, rows=[cells]))
            times.setdefault((int(row.round) - 1) // 10, []).append(took)
        yield "an observer's tap with its reply, rounds 1 to 10", spread(times[0])
        yield f"the same, rounds {ROUNDS - 9} to {ROUNDS}", spread(times[ROUNDS // 10 - 1])
        yield f"file a recording of {ROUNDS} rounds", f"{seconds(observer.end):.2f} s"

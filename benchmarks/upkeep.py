"""Starting the server, backing up, restoring, and erasing a person."""

import subprocess
from functools import partial
from time import perf_counter

from benchmarks.casino import SIZES, opened
from benchmarks.timing import seconds
from tests.serving import TRAINER, environment, served
from trainer.store.people import Role


def run(rng):
    seed = rng.getrandbits(32)
    for size in SIZES:
        with opened(size, seed) as casino:
            megabytes = (casino.folder / "trainer.db").stat().st_size >> 20
            yield "--", f"{casino}, {megabytes} MB"
            copy, other = casino.folder.with_name("copy.db"), casino.folder.with_name("restored")
            for command, data in (("backup", casino.folder), ("restore", other)):
                options = {"env": environment(data), "check": True, "capture_output": True}
                took = seconds(partial(subprocess.run, [*TRAINER, command, copy], **options))
                yield f"trainer {command}", f"{took:.1f} s"
            began = perf_counter()
            with served(data=other, stderr=subprocess.DEVNULL):
                yield "trainer serve, until it answers", f"{perf_counter() - began:.1f} s"
            erase = partial(casino.client(Role.SUPERVISOR).post, "/trainees/1/account/erase")
            yield "erasing a person", f"{seconds(partial(erase, typed='trainee0')):.1f} s"

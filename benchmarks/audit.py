"""`trainer audit`, as a whole process, beside a bare pass of `csv.reader` over the same file."""

import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.logs import HOUSE, dealt, save
from benchmarks.timing import seconds

BARE = "import csv, sys\nfor row in csv.reader(open(sys.argv[1], newline='')): pass"
# A child's own count, since `getrusage` would include what its parent held at the fork.
WEIGHED = """
import atexit, sys
from trainer.cli import main
atexit.register(lambda: sys.stderr.write(open("/proc/self/status").read()))
main()
"""


def quickest(*arguments, status=0):
    def once():
        done = subprocess.run([sys.executable, *arguments], stdout=subprocess.DEVNULL)
        assert done.returncode == status

    return min(seconds(once) for _ in range(3))


def peak_megabytes(*arguments):
    done = subprocess.run([sys.executable, "-c", WEIGHED, *arguments], capture_output=True)
    return int(re.search(rb"VmHWM:\s+(\d+)", done.stderr)[1]) / 1024


def run(rng):
    with TemporaryDirectory() as folder:
        for rows, wrong in ((100, 0), (10**5, 0), (10**6, 0), (10**6, 0.02)):
            path = save(Path(folder, "log.csv"), dealt(rng, rows, wrong))
            command = "audit", path, "--rules", HOUSE, "--json"
            bare = quickest("-c", BARE, path)
            took = quickest("-m", "trainer", *command, status=1 if wrong else 0)
            figure = (
                f"{took:.2f} s, {took / bare:.0f} x csv.reader, {peak_megabytes(*command):.0f} MB"
            )
            yield f"{rows:,} rows, {wrong:.0%} of payments wrong", figure

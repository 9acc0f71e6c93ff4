"""`trainer audit`, as a whole process, beside a bare pass of `csv.reader` over the same file."""

import csv
import os
import subprocess
import sys
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import seconds, spread
from trainer.audit.auditor import Auditor
from trainer.files.logs import read_log
from trainer.files.rulebooks import shipped

LOGS = Path(__file__).parents[1] / "tests" / "cases" / "logs"
BARE = "import csv, sys\nfor row in csv.reader(open(sys.argv[1], newline='')): pass"


def repeated(sample, path, count):
    """The sample over and over, on to the end of a round."""
    with sample.open(newline="") as source, path.open("w", newline="") as target:
        header, *rows = csv.reader(source)
        writer, number, last = csv.writer(target), 0, None
        writer.writerow(header)
        for written, row in enumerate(cycle(rows)):
            if row[0] != last:
                if written >= count:
                    return
                number, last = number + 1, row[0]
            writer.writerow([number, *row[1:]])


def cost_of(*arguments):
    """Seconds of processor time, and megabytes at the peak."""
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode in (0, 1)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def run(rng):
    with TemporaryDirectory() as folder:
        path = Path(folder, "log.csv")
        for kind, count in (
            ("clean", 100),
            ("clean", 10**5),
            ("clean", 10**6),
            ("mistakes", 10**6),
        ):
            repeated(LOGS / f"progressive--{kind}.csv", path, count)
            bare, _ = cost_of("-c", BARE, path)
            took, peak = cost_of("-m", "trainer", "audit", path, "--rules", "progressive", "--json")
            figure = f"{took:.2f} s, {took / bare:.0f} x csv.reader, {peak:.0f} MB"
            yield f"{count:,} rows, {kind}", figure

    book, sample = shipped("progressive"), LOGS / "progressive--mistakes.csv"
    saved, times = Auditor(book).save(), []
    with sample.open("rb") as source:
        for row in read_log(sample, source):

            def tap(row=row):
                nonlocal saved
                auditor = Auditor(book, scenes=True)
                auditor.restore(saved)
                auditor.feed(row)
                auditor.due()
                saved = auditor.save()

            times.append(seconds(tap))
    yield "one row: restore, audit, say what is due, save", spread(times)

"""`trainer referee`, as a whole process."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import seconds, spread
from trainer.game.cards import DECK

BOXES = ", ".join(f"{{ seat = {seat}, bet = 25, absent = true }}" for seat in range(1, 8))


def situation(rng, rounds):
    shoe = " ".join(map(str, rng.sample(DECK * 6, 312)))
    return f'shoe = "{shoe}"\n' + f"[[rounds]]\nboxes = [{BOXES}]\n" * rounds


def heavy_imports(path):
    command = [sys.executable, "-X", "importtime", "-m", "trainer", "referee", path]
    imported = subprocess.run(command, check=True, capture_output=True, text=True).stderr.split()
    return [name for name in ("flask", "sqlalchemy") if name in imported]


def run(rng):
    with TemporaryDirectory() as folder:
        for files, rounds, options in (
            (1, 1, ["--json"]),
            (1, 10, []),
            (1, 10, ["--lang", "es"]),
            (1000, 10, ["--json"]),
        ):
            paths = [Path(folder, f"{n}.toml") for n in range(files)]
            for path in paths:
                path.write_text(situation(rng, rounds))
            command = [sys.executable, "-m", "trainer", "referee", *options, *paths]

            def referee(command=command):
                subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

            times = [seconds(referee) for _ in range(15 if files == 1 else 3)]
            yield f"{files} x {rounds} seven-seat rounds {' '.join(options)}", spread(times)
        yield "of Flask and SQLAlchemy, it loads", heavy_imports(paths[0]) or "neither"

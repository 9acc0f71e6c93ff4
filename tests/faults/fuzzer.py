"""Fuzz one parser: `python -m tests.faults.fuzzer PARSER SECONDS FOLDER`.

It goes on after a failure, and keeps the shortest input of each kind in FOLDER/failures.
"""

import copy
import json
import os
import re
import sys
import time
import tomllib
import traceback
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from random import Random

import atheris
import tomli_w

with atheris.instrument_imports(include=["trainer"]):
    from tests.parsers import PARSERS

SLOWEST = 2  # CPU seconds for one input, with the instrumentation
BY_BYTES = ("gift", "aiken", "sheets", "rosters")  # whose syntax is ours, within a line too
ODD_TEXT = ["", " ", "0", "1", "99", "999", "0.01", "999999999999", "bank", "\0", "'=1", "ß İ ǅ ²"]
ODD_VALUES = [
    *(*ODD_TEXT, "x" * 300, "{decks}", "double:0.01", "split " * 9, True, False, [], {}, [[]]),
    *(-1, 0, 1, 2, 7, 8, 52, 10**10, 2**63, 10**40),
    *map(Decimal, ("0.01", "-0.0", "0e999", "1e9", "1e-9", "1e999999", "nan", "inf")),
]


def _slots(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _slots(value[key])


def _toml(content, other, rng):
    """Change, drop, repeat or graft one value, so that the file is still TOML."""
    tree, donor = (tomllib.loads(each.decode(), parse_float=Decimal) for each in (content, other))
    holder, key = rng.choice(list(_slots(tree)))
    source, name = rng.choice(list(_slots(donor)))
    match rng.randrange(6), holder[key]:
        case 0, _:
            del holder[key]
        case 1, _:
            holder[key] = copy.deepcopy(rng.choice(ODD_VALUES))
        case 2 | 3, str(text):
            words = text.split() or [""]
            at = rng.randrange(len(words))
            words[at : at + rng.randrange(2)] = rng.choices(words + str(source[name]).split()[:3])
            holder[key] = " ".join(words)
        case 2 | 3, bool(flag):
            holder[key] = not flag
        case 2 | 3, int(number):
            holder[key] = number + rng.choice((-2, -1, 1, 2, number))
        case 2 | 3, [*items] if items:
            holder[key].append(rng.choice(items))
        case _:
            fitting = [each for each, _ in _slots(tree) if type(each) is type(source)]
            kin = [each for each in fitting if any(k in source for k in each)]
            target = rng.choice(kin or fitting)
            target.update({name: source[name]}) if isinstance(name, str) else target.append(
                source[name]
            )
    return tomli_w.dumps(tree).encode()


def _lines(content, other, rng):
    """Drop, repeat, move or graft a line, or change one cell."""
    lines, donor = content.split(b"\n"), rng.choice(other.split(b"\n"))
    at, to = rng.randrange(len(lines)), rng.randint(1, len(lines))
    match rng.randrange(6):
        case 0:
            del lines[at]
        case 1:
            lines.insert(to, lines[at])
        case 2:
            lines.insert(to, lines.pop(at))
        case 3:
            lines.insert(to, lines[to - 1].partition(b",")[0] + b"," + donor.partition(b",")[2])
        case _:
            cells, given = (re.split(b"([,;])", line) for line in (lines[at], donor))
            n = rng.randrange(0, len(cells), 2)
            cells[n] = rng.choice([*given[n : n + 1] * 2, rng.choice(ODD_TEXT).encode()])
            lines[at] = b"".join(cells)
    return b"\n".join(lines)


def fuzz(name, seconds, folder):
    parser = PARSERS[name]
    samples, tally = list(parser.samples()), {"inputs": 0, "accepted": 0, "slowest": 0}
    for part in ("corpus", "failures"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    for number, sample in enumerate(samples):
        (folder / "corpus" / str(number)).write_bytes(sample)

    def mutate(content, longest, seed):
        rng = Random(seed)
        if parser.shape != "bytes" and rng.random() < (0.6 if name in BY_BYTES else 0.9):
            change = _toml if parser.shape == "toml" else _lines
            # Earlier changes to its bytes may have left it with no structure.
            for start in (content, rng.choice(samples)):
                with suppress(ValueError, IndexError, ArithmeticError):
                    return change(start, rng.choice(samples), rng)[:longest]
        return atheris.Mutate(content, longest)

    def keep(kind, content):
        path = folder / "failures" / kind
        if not path.exists() or len(content) < path.stat().st_size:
            path.write_bytes(content)

    def run(content):
        began = time.process_time()
        try:
            tally["accepted"] += parser.check(content)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            keep(f"{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}", content)
        now = time.process_time()
        if now - began > SLOWEST:
            keep("slow", content)
        tally.update(
            inputs=tally["inputs"] + 1, slowest=round(max(tally["slowest"], now - began), 2)
        )
        if now > deadline:
            print(json.dumps(tally), flush=True)
            os._exit(0)  # libFuzzer's own limit is in wall-clock time

    deadline = time.process_time() + seconds
    seed = os.environ.get("TRAINER_FUZZ_SEED", "1")
    options = [
        f"-seed={seed}",
        "-max_len=8192",
        "-timeout=60",
        f"-artifact_prefix={folder}/failures/",
    ]
    atheris.Setup([sys.argv[0], str(folder / "corpus"), *options], run, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    fuzz(sys.argv[1], float(sys.argv[2]), Path(sys.argv[3]))

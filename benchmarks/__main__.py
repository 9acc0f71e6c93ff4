import argparse
import secrets
from random import Random

from benchmarks import browser, drills, engine, referee, reports, server

BENCHMARKS = {
    module.__name__.rpartition(".")[2]: module
    for module in (referee, engine, drills, server, reports, browser)
}

parser = argparse.ArgumentParser(description="Time the app on inputs freshly drawn from a seed.")
parser.add_argument("names", nargs="*", help=", ".join(BENCHMARKS))
parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
options = parser.parse_args()
print(f"seed {options.seed}")
for name in options.names or BENCHMARKS:
    for what, figure in BENCHMARKS[name].run(Random(options.seed)):
        print(f"{name:8} {what:62} {figure}", flush=True)

import argparse
import secrets
from importlib import import_module
from pkgutil import iter_modules
from random import Random

import benchmarks

_NAMES = (each.name for each in iter_modules(benchmarks.__path__) if each.name != "__main__")
_MODULES = {name: import_module(f"benchmarks.{name}") for name in _NAMES}
BENCHMARKS = {name: module for name, module in _MODULES.items() if hasattr(module, "run")}

parser = argparse.ArgumentParser(description="Time the app on inputs freshly drawn from a seed.")
parser.add_argument("names", nargs="*", help=", ".join(BENCHMARKS))
parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
options = parser.parse_args()
print(f"seed {options.seed}")
for name in options.names or BENCHMARKS:
    for what, figure in BENCHMARKS[name].run(Random(options.seed)):
        print(f"{name:11} {what:72} {figure}", flush=True)

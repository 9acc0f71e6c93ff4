"""Run tests/game against each mutant, in a forked process. No file is changed.

`python -m tests.faults.hunting [MODULE ...]` prints each mutant's name, after `killed` or `alive`.
"""

import importlib
import importlib.util
import multiprocessing
import os
import signal
import sys
from contextlib import redirect_stdout
from functools import reduce
from inspect import unwrap
from io import StringIO
from textwrap import indent

import pytest

from tests.faults.mutants import GAME, MODULES, mutants_of, source_of

TESTS = GAME.parents[1] / "tests" / "game"
SLOW = TESTS / "test_outside_figures.py"  # takes longer than all the others together
CPU_SECONDS = 5  # a mutant that loops is killed
CALLED_ON_IMPORT = {"settings._when"}
_OPTIONS = (
    *("--collect-only", "-qqq", "-x", "-s", "--tb=no", "--assert=plain", "--noconftest"),
    *("--disable-plugin-autoload", "-p", "no:cacheprovider"),
)
_latest = multiprocessing.RawValue("i")  # the test that the child was running when it ended


def collect():
    """Pytest finds the tests. They use no fixtures, so calling them directly saves most time."""
    tests = []

    class Collector:
        def pytest_itemcollected(self, item):
            tests.append((item.obj, item.callspec.params if hasattr(item, "callspec") else {}))

    with redirect_stdout(StringIO()):
        status = pytest.main([str(TESTS), f"--ignore={SLOW}", *_OPTIONS], [Collector()])
    assert status == pytest.ExitCode.OK, "tests/game cannot be collected"
    return tests


def run(tests):
    for _latest.value, (test, arguments) in enumerate(tests):
        test(**arguments)


def swap_and_run(mutant, tests):
    """The function's code is replaced in place, so every table and import that holds it follows."""
    module = importlib.import_module(f"trainer.game.{mutant.module}")
    original = reduce(getattr, mutant.place.split("."), module)
    names = dict(vars(module))
    exec(mutant.after[mutant.after.index("def ") :], names)  # without its decorators
    changed = names[mutant.place.split(".")[-1]]
    original = unwrap(getattr(original, "fget", original))
    original.__code__, original.__defaults__ = changed.__code__, changed.__defaults__
    run(tests)


def import_and_run(mutant, source):
    for name in [name for name in sys.modules if name.startswith(("trainer", "tests"))]:
        del sys.modules[name]
    spec = importlib.util.find_spec(f"trainer.game.{mutant.module}")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    exec(source, vars(module))
    run(collect())


def mutated_source(mutant):
    source = source_of(mutant.module)
    owner, _, _ = mutant.place.rpartition(".")
    margin = "    " if owner else ""
    before, after = ("\n" + indent(text, margin) for text in (mutant.before, mutant.after))
    at = source.index(before, source.index(f"class {owner}(") if owner else 0)
    return source[:at] + after + source[at + len(before) :]


def passes(trial, *arguments):
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    try:
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
        trial(*arguments)
        os._exit(0)
    finally:
        os._exit(1)


def survives(mutant, tests):
    if mutant.is_function and f"{mutant.module}.{mutant.place}" not in CALLED_ON_IMPORT:
        if passes(swap_and_run, mutant, tests):
            return True
        tests.insert(0, tests.pop(_latest.value))  # it is likely to kill the next one too
        return False
    return passes(import_and_run, mutant, mutated_source(mutant))


def hunt(modules):
    tests = collect()
    for module in modules:
        mutants = list(mutants_of(module))
        # A fault of this runner would otherwise pass for a clean sweep.
        for mutant in {each.is_function and each.place: each for each in mutants}.values():
            unchanged = mutant._replace(after=mutant.before)
            assert survives(unchanged, tests), (
                f"the tests fail with {module}.{mutant.place} unchanged"
            )
        for mutant in mutants:
            print("alive" if survives(mutant, tests) else "killed", mutant.name, flush=True)


if __name__ == "__main__":
    hunt(sys.argv[1:] or MODULES)

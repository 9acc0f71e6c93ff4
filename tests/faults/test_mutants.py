"""No change to the game package gets past tests/game, but those listed as changing no ruling."""

import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("mutmut", reason="it does not run on Windows")

from tests.faults.mutants import MODULES

HERE = Path(__file__).parent
_LINES = (HERE / "harmless_mutants.txt").read_text(encoding="utf-8").splitlines()
HARMLESS = {line for line in _LINES if line and not line.startswith("#")}


@pytest.mark.parametrize("module", MODULES, ids="{}.py".format)
def test_only_harmless_mutants_survive(module):
    command = [sys.executable, "-X", "utf8", "-m", "tests.faults.hunting", module]
    printed = subprocess.check_output(command, cwd=HERE.parents[1], encoding="utf-8")
    fates = [line.split(" ", 1) for line in printed.splitlines()]
    alive = {name for fate, name in fates if fate == "alive"}
    print(f"\n{module}: {len(fates)} mutants, {len(alive)} alive")
    assert len(alive) < len(fates)
    assert alive == {name for name in HARMLESS if name.startswith(f"{module}.")}

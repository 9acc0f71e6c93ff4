"""Each parser under a coverage-guided fuzzer. TRAINER_FUZZ_SECONDS is the CPU time for each."""

import json
import os
import subprocess
import sys

import pytest

from tests.messages import ROOT
from tests.parsers import PARSERS

pytest.importorskip("atheris")
SECONDS = float(os.environ.get("TRAINER_FUZZ_SECONDS", "20"))
SHARES = {"cards": 0.1, "amounts": 0.2, "aiken": 0.5, "rosters": 0.5, "logs": 2}


@pytest.mark.parametrize("name", PARSERS)
def test_no_input_breaks_the_parser(name, tmp_path):
    seconds = SECONDS * SHARES.get(name, 1)
    command = [sys.executable, "-m", "tests.faults.fuzzer", name, str(seconds), tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, timeout=seconds * 30 + 300)
    assert list((tmp_path / "failures").iterdir()) == []
    assert done.returncode == 0, done.stderr[-2000:]
    tally = json.loads(done.stdout)
    print(f"\n{name}: {seconds:g} CPU seconds, {tally}")
    assert tally["accepted"] > 50

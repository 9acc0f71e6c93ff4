import json
import re
import subprocess
import sys

import pytest

from tests.situations import CASES, STANDS, rounds_of, run_referee, situation, written

SITUATIONS = sorted(CASES.glob("*.toml"))
each_case = pytest.mark.parametrize("path", SITUATIONS, ids=lambda path: path.stem)


def with_refusals_sorted(rounds):
    for each in rounds:
        for box in each["boxes"]:
            box["refused"].sort()
    return rounds


def test_every_worked_case_has_its_result():
    assert SITUATIONS
    assert {path.stem for path in SITUATIONS} == {path.stem for path in CASES.glob("*.json")}


@each_case
def test_a_worked_case_gives_its_result(path):
    expected = json.loads(path.with_suffix(".json").read_text())["rounds"]
    assert with_refusals_sorted(rounds_of(path)) == with_refusals_sorted(expected)


@each_case
def test_every_printed_step_names_its_clause(path):
    lines = run_referee(path).stdout.splitlines()
    steps = [line for line in lines if line.startswith(("    ", "  * "))]
    assert steps
    assert [line for line in steps if not re.search(r"\[[a-z]+\.[a-z0-9-]+: .+\]$", line)] == []


def test_a_refusal_is_printed_with_its_reason_and_clause():
    printed = run_referee(CASES / "progressive--no-stand-under-12.toml").stdout
    assert re.search(r"asks to stand\. REFUSE: .* under 12\.  \[play\.stand: ", printed)


def test_a_step_that_rests_on_an_assumption_is_starred_and_the_assumption_spelled_out(tmp_path):
    text = situation("seat = 1, bet = 7.50", shoe="2c Ah 9c Kd 8s")
    printed = run_referee(written(tmp_path, text)).stdout
    assert "  * Pay 11 on" in printed
    assert "rounded down to the smallest chip" in printed
    assert "    Deal Ah to seat 1." in printed


def test_a_broken_file_does_not_stop_the_others(tmp_path):
    good, missing = written(tmp_path, situation(STANDS)), tmp_path / "missing.toml"
    result = run_referee(good, missing, SITUATIONS[0], "--json")
    assert result.exit_code == 2
    files = [json.loads(line)["file"] for line in result.stdout.splitlines()]
    assert files == [str(good), str(SITUATIONS[0])]
    assert result.stderr.startswith(f"{missing}: Cannot be read")


def test_the_referee_runs_from_any_folder_without_flask_or_sqlalchemy(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "trainer", "referee", SITUATIONS[0]]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "trainer.game.procedure" in loaded
    assert not loaded & {"flask", "sqlalchemy"}
    assert list(tmp_path.iterdir()) == []

"""`trainer audit`, on the worked logs and on the manual's."""

import json
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tests.messages import ROOT
from tests.test_docs import block, page
from trainer.audit.findings import Code
from trainer.cli import main
from trainer.files.clause_wording import RULEBOOKS
from trainer.files.log_words import ACTIONS

LOGS = ROOT / "tests" / "cases" / "logs"
HOUSES = ("progressive", "european", "double-eleven")
MANUAL = "formats.md#Table logs"


def run(path, rules, *options):
    return CliRunner().invoke(main, ["audit", str(path), "--rules", str(rules), *options])


@pytest.mark.parametrize("house", HOUSES)
def test_a_faultless_dealer_has_no_findings(house):
    path = LOGS / f"{house}--clean.csv"
    rounds = {line.split(",")[0] for line in path.read_text().splitlines()[1:]}
    result = run(path, house, "--json")
    assert result.exit_code == 0
    assert json.loads(result.stdout) == {"rounds": len(rounds), "findings": []}


@pytest.mark.parametrize("house", HOUSES)
def test_each_planted_mistake_is_one_finding_with_its_cost(house):
    planted = json.loads((LOGS / f"{house}--mistakes.json").read_text())
    result = run(LOGS / f"{house}--mistakes.csv", RULEBOOKS / f"{house}.toml", "--json")
    assert result.exit_code == 1
    assert [(each["round"], each["cost"]) for each in json.loads(result.stdout)["findings"]] == [
        (number, mistake["cost"] or "0.00") for number, mistake in planted.items()
    ]


def test_the_manuals_log_gives_what_the_manual_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "log.csv").write_text(block(MANUAL, "csv"))
    assert run("log.csv", "european").stdout == block(MANUAL, "text")
    assert json.loads(run("log.csv", "european", "--json").stdout) == json.loads(
        block(MANUAL, "json")
    )
    assert "Al jugador le faltaron 12,50." in run("log.csv", "european", "--lang", "es").stdout


def test_the_manual_lists_every_action_and_code():
    spanish = (others[0] for others in ACTIONS.values())
    assert [name for name in (*ACTIONS, *spanish, *Code) if f"`{name}`" not in page(MANUAL)] == []


def test_advice_alone_is_exit_0(tmp_path):
    (path := tmp_path / "log.csv").write_text(block(MANUAL, "csv").replace("25.00", "37.50"))
    result = run(path, "european")
    assert result.exit_code == 0
    assert "Findings: 0. Advice: 1." in result.stdout


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_a_bad_last_row_is_exit_2_and_nothing_is_half_reported(tmp_path, options):
    content = (LOGS / "european--mistakes.csv").read_text()
    (path := tmp_path / "log.csv").write_text(content + "81,deal,1,,,,Xx,\n")
    result = run(path, "european", *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f'line {len(content.splitlines()) + 1}: "Xx" is not a card' in result.stderr


def test_an_empty_log_a_missing_file_and_an_unknown_house_are_exit_2(tmp_path):
    (empty := tmp_path / "log.csv").write_text("round,action\n")
    for path, rules, cause in (
        (empty, "european", "no rounds"),
        (tmp_path / "none.csv", "european", "Cannot be read"),
        (tmp_path, "european", "Cannot be read"),
        (empty, "vegas", "neither a house"),
    ):
        result = run(path, rules)
        assert (result.exit_code, result.stdout) == (2, "")
        assert cause in result.stderr


def test_the_command_loads_neither_flask_nor_sqlalchemy():
    log = LOGS / "european--clean.csv"
    command = ["-X", "importtime", "-m", "trainer", "audit", log, "--rules", "european"]
    ran = subprocess.run([sys.executable, *command], capture_output=True, text=True, cwd=ROOT)
    assert "trainer.audit.auditor" in ran.stderr
    assert not re.search("flask|sqlalchemy", ran.stderr)

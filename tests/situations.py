"""Write situation and rulebook files, and put them to the real command."""

import json
from pathlib import Path

from click.testing import CliRunner

from trainer.cli import main

CASES = Path(__file__).parent / "cases" / "situations"
RULEBOOK_HEAD = 'id = "ours"\nversion = 1\nname = { en = "Ours", es = "Nuestra" }\n'
WINNING_SHOE = "2c  Th 9c 9d 8s"  # a burn, then 19 against 17
STANDS = 'seat = 1, bet = 100, plays = "stand"'


def situation(*boxes, shoe=WINNING_SHOE, rules="progressive", head=""):
    return f'rules = "{rules}"\nshoe = "{shoe}"\n{head}\n{a_round(*boxes)}'


def a_round(*boxes):
    return "[[rounds]]\nboxes = [" + ", ".join(f"{{ {box} }}" for box in boxes) + "]\n"


def written(folder, content, name="table.toml"):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def run_referee(*arguments):
    """An exception that the command lets out fails the test."""
    words = ["referee", "--lang", "en", *map(str, arguments)]
    return CliRunner().invoke(main, words, catch_exceptions=False)


def rounds_of(path):
    result = run_referee(path, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)["rounds"]


def complaint_about(path, blamed=None):
    """What follows the file's name in the one line of error."""
    result = run_referee(path)
    assert (result.exit_code, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    assert line.startswith(f"{blamed or path}: ")
    return line.removeprefix(f"{blamed or path}: ")

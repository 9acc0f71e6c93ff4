"""The manual's examples run, and its reference is complete."""

import re

from click.testing import CliRunner

from tests.messages import ROOT
from trainer.cli import main
from trainer.files.rulebooks import HOUSES, read_rulebook, shipped
from trainer.files.toml import spelled
from trainer.game.settings import NAMES, applies
from trainer.words.settings import SETTING_NAMES


def page(address):
    """A page of the manual, or with `#Heading` that section of it."""
    name, _, heading = address.partition("#")
    text = (ROOT / "docs" / name).read_text(encoding="utf-8")
    return text.split(f"\n## {heading}\n")[1].split("\n## ")[0] if heading else text


def blocks(address, language):
    return re.findall(rf"```{language}\n(.*?)```", page(address), re.DOTALL)


def block(address, language):
    return blocks(address, language)[0]


def test_the_example_situation_gives_the_json_shown(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "round.toml").write_text(block("formats.md#Situations", "toml"), encoding="utf-8")
    printed = CliRunner().invoke(main, ["referee", "round.toml", "--json"]).output
    assert printed.split() == block("formats.md#Situations", "json").split()


def test_the_example_rulebook_loads(tmp_path):
    (tmp_path / "ours.toml").write_text(block("rulebooks.md", "toml"), encoding="utf-8")
    book = read_rulebook(tmp_path / "ours.toml")
    assert book.clauses["deal.burn"].lines[0].text.en.startswith("Burn 3 cards")


def test_the_table_of_settings_matches_the_shipped_rulebooks():
    for name in NAMES:
        cells = []
        for book in map(shipped, HOUSES):
            value = spelled(getattr(book.settings, name)).strip('"')
            shown = value if book.assumes(name) else f"**{value}**"
            cells.append(shown if applies(name, book.settings) else "-")
        assert f"| `{name}` | {SETTING_NAMES[name]} | {' | '.join(cells)} |" in page("rulebooks.md")

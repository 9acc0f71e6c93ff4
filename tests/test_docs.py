"""The manual's examples run, and its reference is complete."""

import re

import pytest
from click.testing import CliRunner

from tests.messages import ROOT, in_spanish
from trainer.cli import main
from trainer.files.rulebooks import HOUSES, read_rulebook, shipped
from trainer.files.toml import spelled
from trainer.game.settings import NAMES, applies
from trainer.words.questions import worded
from trainer.words.settings import SETTING_NAMES

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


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


def test_the_example_drill_asks_questions_that_the_engine_keys():
    module = {}
    exec(block("architecture.md", "python"), module)
    for book in map(shipped, HOUSES):
        questions = [worded(each) for run in module["DRILL"].sitting(book, 1, {}) for each in run]
        verbs = sorted(question.accepted[0].verb for question in questions)
        assert verbs == ["accept"] * 5 + ["refuse"] * 5


def _links(path):
    for link in re.findall(r'(?:\]\(|src=")([^)"]+)', path.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        yield (path.parent / name).resolve() if name else path, anchor


def _anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def test_every_link_leads_somewhere_and_every_page_and_picture_is_linked():
    links = {link for path in PAGES for link in _links(path)}
    assert {path for path, _ in links} == {*PAGES[1:], *(ROOT / "docs/images").iterdir()}
    assert [
        (path, anchor) for path, anchor in links if anchor and anchor not in _anchors(path)
    ] == []


@pytest.mark.parametrize("guide", ["trainee", "trainee.es", "pit-boss", "supervisor", "running"])
def test_what_a_guide_puts_in_italics_is_on_the_screen(guide):
    on_screen = {each.string if guide.endswith(".es") else each.id for each in in_spanish()}
    quoted = re.findall(r"(?<!\*)\*(\w[^*]*)\*(?!\*)", page(f"{guide}.md"))
    assert quoted
    assert [label for label in quoted if " ".join(label.split()) not in on_screen] == []

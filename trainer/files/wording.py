"""A rulebook's clause texts: the stock sentence for each setting's value, or the house's own."""

import re
import tomllib
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

from trainer.files.toml import Section
from trainer.game.clauses import Clause
from trainer.game.rulebook import ClauseText, Line, Text
from trainer.game.settings import NAMES, Settings, applies
from trainer.words.language import later, show_amount

RULEBOOKS = Path(__file__).parent.parent / "rulebooks"
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


@cache
def _stock() -> dict[str, Any]:
    return tomllib.loads((RULEBOOKS / "wording.toml").read_text(encoding="utf-8"))


def read_text(section: Section) -> Text:
    section.allow_only(Text.__struct_fields__)
    return Text(section.text("en"), section.text("es"))


def clause_texts(rules: Settings, reworded: Section) -> dict[str, ClauseText]:
    """The clauses that the house has, in the order of a round."""
    reworded.allow_only(list(Clause))
    texts = {}
    for clause in Clause:
        stock = dict(_stock()[clause])
        title = Text(*stock.pop("title"))
        lead = [Line(Text(*stock.pop("lead")))] if "lead" in stock else []
        names = tuple(name for name in stock if applies(name, rules))
        if stock and not names:
            continue
        if clause in reworded:
            lines = [Line(_filled(_own_text(reworded.section(clause)), rules), names)]
        else:
            lines = lead + [Line(_stock_text(stock[name], name, rules), (name,)) for name in names]
        texts[clause.value] = ClauseText(title, tuple(lines))
    return texts


def _stock_text(sentences: dict[str, list[str]], name: str, rules: Settings) -> Text:
    value = getattr(rules, name)
    key = "none" if value == () else str(value).lower()
    return _filled(Text(*(sentences.get(key) or sentences["other"])), rules)


def _own_text(section: Section) -> Text:
    text = read_text(section)
    for name in _PLACEHOLDER.findall(text.en + text.es):
        if name not in NAMES:
            raise section.fault(later("{%(key)s} is not the name of a setting."), key=name[:40])
    return text


def _filled(text: Text, rules: Settings) -> Text:
    def fill(language: str) -> str:
        return _PLACEHOLDER.sub(lambda m: _shown(getattr(rules, m[1]), language), text[language])

    return Text(fill("en"), fill("es"))


def _shown(value: object, language: str) -> str:
    if isinstance(value, Decimal):
        return show_amount(value, language)
    if value in _stock()["values"]:
        return Text(*_stock()["values"][value])[language]
    return ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)

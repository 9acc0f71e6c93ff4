"""A rulebook's clause texts: the stock sentence for each setting's value, or the house's own."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from trainer.files.faults import Words
from trainer.files.toml import Section
from trainer.game.clauses import Clause
from trainer.game.rulebook import ClauseText, Line, Text
from trainer.game.settings import NAMES, Settings, applies
from trainer.words.language import later, show_amount

RULEBOOKS = Path(__file__).parent.parent / "rulebooks"
LONGEST_CLAUSE = 1000
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


@cache
def _stock() -> dict[str, Any]:
    return tomllib.loads((RULEBOOKS / "wording.toml").read_text(encoding="utf-8"))


def read_text(section: Section, longest: int) -> Text:
    section.allow_only(Text.__struct_fields__)
    for language in section:
        if len(section.text(language)) > longest:
            message = later("`%(key)s` must be %(most)s characters at most.")
            raise section.fault(message, key=language, most=longest)
    return Text(section.text("en"), section.text("es"))


def read_reworded(section: Section) -> dict[str, Text]:
    section.allow_only(list(Clause))
    reworded = {}
    for clause in (each.value for each in Clause if each in section):
        own = section.section(clause)
        text = reworded[clause] = read_text(own, LONGEST_CLAUSE)
        for message, values in chain(wording_faults(text.en), wording_faults(text.es)):
            raise own.fault(message, **values)
    return reworded


def wording_faults(sentences: str) -> Iterator[Words]:
    if not sentences.strip():
        yield later("A clause needs its wording in both languages."), {}
    for name in placeholders(sentences):
        if name not in NAMES:
            yield later("{%(key)s} is not the name of a setting."), {"key": name[:40]}


def placeholders(sentences: str) -> list[str]:
    return _PLACEHOLDER.findall(sentences)


@cache
def settings_of(clause: str) -> tuple[str, ...]:
    return tuple(name for name in _stock()[clause] if name in NAMES)


@cache
def clause_of(name: str) -> str:
    return next(clause.value for clause in Clause if name in settings_of(clause))


def stock_placeholders(clause: str) -> list[str]:
    """The clause's settings whose values read well inside a sentence."""
    stock = _stock()[clause]
    return [
        name
        for name in settings_of(clause)
        if name in placeholders(stock[name].get("other", [""])[0])
    ]


def title_of(clause: str) -> Text:
    return Text(*_stock()[clause]["title"])


def clause_texts(rules: Settings, reworded: Mapping[str, Text]) -> dict[str, ClauseText]:
    """The clauses that the house has, in the order of a round."""
    texts = {}
    for clause in (each.value for each in Clause):
        stock = _stock()[clause]
        names = tuple(name for name in settings_of(clause) if applies(name, rules))
        if settings_of(clause) and not names:
            continue
        if clause in reworded:
            lines = [Line(_filled(reworded[clause], rules), names)]
        else:
            lines = [Line(Text(*stock["lead"]))] if "lead" in stock else []
            lines += [Line(stock_sentence(name, rules), (name,)) for name in names]
        texts[clause] = ClauseText(title_of(clause), tuple(lines))
    return texts


def stock_sentence(name: str, rules: Settings) -> Text:
    sentences, value = _stock()[clause_of(name)][name], getattr(rules, name)
    key = "none" if value == () else str(value).lower()
    return _filled(Text(*(sentences.get(key) or sentences["other"])), rules)


def stock_phrase(value: object) -> Text | None:
    """A remedy, apart from the mishap that it is for."""
    return Text(*_stock()["values"][value]) if value in _stock()["values"] else None


def _filled(text: Text, rules: Settings) -> Text:
    def fill(language: str) -> str:
        return _PLACEHOLDER.sub(lambda m: _shown(getattr(rules, m[1]), language), text[language])

    return Text(fill("en"), fill("es"))


def _shown(value: object, language: str) -> str:
    if isinstance(value, Decimal):
        return show_amount(value, language)
    if phrase := stock_phrase(value):
        return phrase[language]
    return ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)

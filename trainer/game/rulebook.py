"""One version of a house's rules: its settings, where each comes from, and its clauses' words."""

from decimal import Decimal
from typing import Literal

from msgspec import Struct, field

from trainer.game.money import Limits
from trainer.game.settings import NAMES, Settings

Basis = Literal["stated", "confirmed", "assumed"]


class Text(Struct, frozen=True):
    en: str
    es: str

    def __getitem__(self, language: str) -> str:
        return self.es if language == "es" else self.en


class Line(Struct, frozen=True):
    """A sentence of a clause, and the settings that it spells out."""

    text: Text
    settings: tuple[str, ...] = ()


class ClauseText(Struct, frozen=True):
    title: Text
    lines: tuple[Line, ...]

    @property
    def whole(self) -> Text:
        return Text(*(" ".join(line.text[code] for line in self.lines) for code in ("en", "es")))


# Defaults are left out of a snapshot, so that a new field makes no new version of an old book.
class Rulebook(Struct, frozen=True, omit_defaults=True):
    id: str
    version: int
    name: Text
    summary: Text
    limits: Limits
    chips: tuple[Decimal, ...]
    settings: Settings
    basis: dict[str, Basis]
    # Where common practice was assumed over the letter of the text: the settings by the letter.
    letter: Settings
    clauses: dict[str, ClauseText]
    pace: dict[str, int]  # the house's target, in seconds an answer, by skill or for any "other"
    # The house's own wording by clause, with its placeholders unfilled.
    reworded: dict[str, Text] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # A book that was stored before a setting existed has its default, as an assumption.
        self.basis.update({name: "assumed" for name in NAMES if name not in self.basis})

    def pace_target(self, skill: str) -> int:
        return self.pace.get(skill, self.pace["other"])

    def assumes(self, *settings: str) -> bool:
        return any(self.basis[name] == "assumed" for name in settings)

    def lines_on(self, settings: tuple[str, ...]) -> list[Line]:
        lines = (line for clause in self.clauses.values() for line in clause.lines)
        return [line for line in lines if not set(line.settings).isdisjoint(settings)]

"""A written question. Its options stay as the author put them; a paper's order is kept beside."""

from decimal import Decimal
from random import Random
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from trainer.game.money import ZERO
from trainer.game.rulebook import Text

Kind = Literal["single", "multiple", "true-false", "amount", "short", "ordering", "matching"]
TYPED = ("amount", "short")
FULL = Decimal(100)
NOTHING = Text("", "")
TRUE, FALSE = Text("True", "Verdadero"), Text("False", "Falso")
MAX_TYPED = 200

# What was typed, or places on the paper counted from 1, which say nothing of the key.
Given = tuple[str, ...]


class Option(Struct, frozen=True, omit_defaults=True):
    """A choice, an accepted answer, a step or a pair. A pair with no text is a spare match."""

    text: Text = NOTHING
    worth: Decimal = ZERO  # per cent
    feedback: Text = NOTHING
    match: Text = NOTHING
    amount: Decimal = ZERO
    margin: Decimal = ZERO


class Written(Struct, frozen=True, omit_defaults=True):
    """In a question of one language, every `Text` holds that language on both sides."""

    kind: Kind
    text: Text
    options: tuple[Option, ...]
    feedback: Text = NOTHING
    clause: str | None = None
    languages: tuple[str, ...] = ("en",)
    name: str = ""  # for staff alone
    keep_order: bool = False  # for choices such as "all of the above"
    order: tuple[int, ...] = ()
    match_order: tuple[int, ...] = ()

    @property
    def texts(self) -> list[Text]:
        """Everything that the author wrote."""
        parts = (text for each in self.options for text in (each.text, each.match, each.feedback))
        ours = (TRUE, FALSE) if self.kind == "true-false" else ()
        return [self.text, self.feedback, *(text for text in parts if text not in ours)]

    @property
    def asked(self) -> tuple[Option, ...]:
        """The options but for spare matches, in the author's order."""
        return tuple(each for each in self.options if each.text != NOTHING)

    @property
    def matches(self) -> tuple[Text, ...]:
        return tuple(dict.fromkeys(each.match for each in self.options if each.match != NOTHING))

    @property
    def shown(self) -> tuple[Option, ...]:
        asked = self.asked
        return tuple(asked[index] for index in self.order) or asked

    @property
    def shown_matches(self) -> tuple[Text, ...]:
        matches = self.matches
        return tuple(matches[index] for index in self.match_order) or matches


def either(en: str = "", es: str = "") -> Text:
    """What was written in one language only is shown in that one to everybody."""
    return Text(en or es, es or en)


def true_or_false(
    truth: bool, if_true: Text = NOTHING, if_false: Text = NOTHING
) -> tuple[Option, ...]:
    return Option(TRUE, FULL * truth, if_true), Option(FALSE, FULL * (not truth), if_false)


def _shuffled(count: int, rng: Random) -> tuple[int, ...]:
    return tuple(rng.sample(range(count), count))


def dealt(written: Written, rng: Random) -> Written:
    """The question as one paper shows it."""
    keeps_order = written.keep_order and written.kind in ("single", "multiple")
    if keeps_order or written.kind in (*TYPED, "true-false"):
        return written
    count = len(written.asked)
    order = _shuffled(count, rng)
    # Steps never come already in order, except two, which would then always come reversed.
    while written.kind == "ordering" and count > 2 and order == tuple(range(count)):
        order = _shuffled(count, rng)
    return replace(written, order=order, match_order=_shuffled(len(written.matches), rng))

"""What every question must satisfy, whether it was typed into the editor or read from a file."""

import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal

from msgspec.structs import replace

from trainer.files.faults import Words
from trainer.game.clauses import Clause
from trainer.game.money import ZERO
from trainer.game.rulebook import Text
from trainer.questions.folding import normalized
from trainer.questions.written.model import FULL, MAX_TYPED, NOTHING, TYPED, Option, Written, either
from trainer.words.language import Language, later

MAX_TEXT, MAX_OPTION, MAX_NAME = 2000, 500, 100
MAX_OPTIONS = 12
MAX_TAGS, MAX_TAG = 20, 40
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
_CENT = Decimal("0.01")
_ROUNDED = Decimal("0.1")  # per cent: three thirds are written 33.33 each


class UnfitError(Exception):
    """Why one question cannot be kept. The message is not yet translated."""

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(message)
        self.words: Words = message, values

    def explain(self, lang: Language) -> str:
        return lang.say(str(self), **self.words[1])


def not_an_amount(typed: str) -> UnfitError:
    message = later("“%(typed)s” is not an amount. Write it like 1250 or 37.50.")
    return UnfitError(message, typed=typed.strip()[:40])


def too_long(text: str, most: int) -> UnfitError:
    return UnfitError(later("“%(text)s…” is over %(n)s characters."), text=text[:30], n=most)


def one_line(text: str) -> str:
    return " ".join(normalized("NFC", _UNSEEN.sub("", text)).split())


def _lines(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(one_line, text.splitlines()))).strip()


def _tidy(text: Text, most: int, tidy: Callable[[str], str] = one_line) -> Text:
    if text == NOTHING:
        return text
    text = either(tidy(text.en), tidy(text.es))
    for words in (text.en, text.es):
        if len(words) > most:
            raise too_long(words, most)
    return text


def read_tags(typed: Iterable[str]) -> tuple[str, ...]:
    """Each string may hold several, between commas or semicolons."""
    tags = {one_line(tag).lower() for each in typed for tag in re.split("[,;]", each)} - {""}
    for tag in tags:
        if len(tag) > MAX_TAG or re.search(r"[][]", tag):
            message = later("The tag “%(tag)s” must have %(n)s characters at most, and no [ or ].")
            raise UnfitError(message, tag=tag[: MAX_TAG + 1], n=MAX_TAG)
    if len(tags) > MAX_TAGS:
        raise UnfitError(later("A question takes %(n)s tags at most."), n=MAX_TAGS)
    return tuple(sorted(tags))


def checked(written: Written) -> Written:
    """The question in the one spelling that the bank keeps, or an `UnfitError`."""
    if len(written.options) > MAX_OPTIONS:
        raise UnfitError(later("A question takes %(n)s answers at most."), n=MAX_OPTIONS)
    if written.clause and written.clause not in set(Clause):
        raise UnfitError(later("There is no clause “%(id)s”."), id=written.clause[:40])
    options = [_option(written, each) for each in written.options]
    text = _tidy(written.text, MAX_TEXT, _lines)
    if text == NOTHING:
        raise UnfitError(later("The question has no text."))
    written = replace(
        written,
        text=text,
        options=tuple(options),
        feedback=_tidy(written.feedback, MAX_TEXT, _lines),
        clause=written.clause or None,
        name=one_line(written.name)[:MAX_NAME].strip(),
        keep_order=written.keep_order and written.kind in ("single", "multiple"),
    )
    _check_options(written)
    if written.kind == "multiple":
        written = replace(written, options=_weighed(options))
    translated = any(each.en != each.es for each in written.texts)
    return replace(written, languages=("en", "es")) if translated else written


def _option(written: Written, option: Option) -> Option:
    if not -FULL <= option.worth <= FULL:
        raise UnfitError(later("Credit must be between -100 and 100 per cent."))
    worth = option.worth if written.kind == "multiple" else max(option.worth, ZERO)
    return Option(
        _tidy(option.text, MAX_TYPED if written.kind == "short" else MAX_OPTION),
        Decimal(f"{worth.quantize(Decimal('0.00001')).normalize() + ZERO:f}"),
        _tidy(option.feedback, MAX_OPTION),
        _tidy(option.match, MAX_OPTION),
        option.amount.quantize(_CENT),
        option.margin.quantize(_CENT),
    )


def _check_options(written: Written) -> None:
    kind, options = written.kind, written.options
    if kind == "matching":
        if any(each.match == NOTHING for each in options):
            raise UnfitError(later("Every item needs its match."))
        _check_distinct(written.matches)
        if len(written.asked) < 2 or len(written.matches) < 2:
            raise UnfitError(later("Give at least two pairs, with different matches."))
    elif kind != "amount" and len(written.asked) < len(options):
        raise UnfitError(later("An answer has no text."))
    if kind not in TYPED:
        if len(options) < 2:
            raise UnfitError(later("Give at least two answers."))
        _check_distinct([each.text for each in written.asked])
    if kind == "multiple":
        if not any(each.worth > 0 for each in options):
            raise UnfitError(later("No answer is marked as right."))
    elif kind not in ("ordering", "matching") and all(each.worth < FULL for each in options):
        partly = any(each.worth for each in options)
        raise UnfitError(
            later("No answer earns full credit.")
            if partly
            else later("No answer is marked as right.")
        )
    if kind in ("single", "multiple") and all(
        each.worth > 0 if kind == "multiple" else each.worth == FULL for each in options
    ):
        raise UnfitError(later("Every answer is marked as right. Add a wrong one."))


def _check_distinct(texts: Sequence[Text]) -> None:
    for words in ([text.en for text in texts], [text.es for text in texts]):
        if twice := next((each for each in words if words.count(each) > 1), None):
            message = later(
                "“%(text)s” is there twice, and a trainee could not tell which is which."
            )
            raise UnfitError(message, text=twice[:60])


def _weighed(options: list[Option]) -> tuple[Option, ...]:
    """Equal shares become plain right and wrong, which is what they come to in marking."""
    right = [each.worth for each in options if each.worth > 0]
    equal = max(right) - min(right) < _ROUNDED
    if not equal and abs(sum(right) - FULL) > _ROUNDED:
        raise UnfitError(later("Unequal shares of the right answers must add up to 100."))
    usual_cost = FULL / (len(options) - len(right))

    def worth(option: Option) -> Decimal:
        if option.worth > 0:
            return FULL if equal else option.worth
        return option.worth if -option.worth > usual_cost + _ROUNDED else ZERO

    return tuple(replace(each, worth=worth(each)) for each in options)

"""What stands between a GIFT question's braces."""

import re
from decimal import Decimal
from typing import NamedTuple

from trainer.files.faults import Words
from trainer.files.questions.checks import MAX_OPTIONS, UnfitError, not_an_amount
from trainer.files.questions.gift_text import text_of, unmasked
from trainer.files.questions.reading import LeftOutError
from trainer.game.money import ZERO
from trainer.game.rulebook import Text
from trainer.questions.written import Kind, Option
from trainer.questions.written.model import FULL, NOTHING, true_or_false
from trainer.words.amounts import read_amount
from trainer.words.language import later

_TRUTHS = dict.fromkeys(("T", "TRUE", "V", "VERDADERO"), True) | dict.fromkeys(
    ("F", "FALSE", "FALSO"), False
)
_WEIGHT = re.compile(r"\s*%(-?\d{1,3}(?:[.,]\d{1,10})?)%")
_ANY_OTHER: Words = later("The feedback for any other answer is not kept."), {}


class _Answer(NamedTuple):
    mark: str
    worth: Decimal
    body: str
    feedback: Text


def read_answers(source: str, form: str, notes: list[Words]) -> tuple[Kind, tuple[Option, ...]]:
    source = source.strip()
    if not source:
        raise LeftOutError(later("An essay question cannot be marked here."))
    if source[0] == ">":
        opening, *steps = source.split("\n")
        if opening != ">":
            raise UnfitError(later("After {>, put each step on a line of its own."))
        return "ordering", tuple(Option(text_of(step, form)) for step in steps if step.strip())
    if source[0] == "#":
        return "amount", _amounts(_answers(source[1:], form), notes)
    word, if_wrong, if_right, *_ = (*source.split("#", 2), "", "")
    if (truth := _TRUTHS.get(word.strip().upper())) is not None:
        right, wrong = text_of(if_right, form), text_of(if_wrong, form)
        return "true-false", true_or_false(truth, *((right, wrong) if truth else (wrong, right)))
    if "~" not in source and "->" in source:
        return "matching", tuple(_pair(part, form) for part in _parts(source))
    answers = _answers(source, form)
    if "~" not in source:
        return "short", _short(answers, form, notes)
    if source[0] not in "=~":
        raise UnfitError(later("Start each answer with = or ~."))
    options = tuple(Option(text_of(each.body, form), each.worth, each.feedback) for each in answers)
    return "single" if any(each.mark == "=" for each in answers) else "multiple", options


def _parts(source: str) -> list[str]:
    """Each answer with its mark. A lone one needs none."""
    # With an answer to a line, `~2 + 2 = 5` would quietly make 5 a right answer.
    lines = [line.strip() for line in source.split("\n")]
    if sum(line.startswith(("=", "~")) for line in lines) > 1 and any(
        "=" in line[1:] for line in lines
    ):
        raise UnfitError(
            later("An = inside a line would start another right answer. Write it as \\= instead.")
        )
    parts = [part.strip() for part in re.split(r"(?=[=~])", source, maxsplit=MAX_OPTIONS + 2)]
    return [part if part[0] in "=~" else "=" + part for part in parts if part]


def _answers(source: str, form: str) -> list[_Answer]:
    answers = []
    for part in _parts(source):
        mark, rest = part[0], part[1:]
        worth = FULL if mark == "=" else ZERO
        if weight := _WEIGHT.match(rest):
            worth, rest = Decimal(weight[1].replace(",", ".")), rest[weight.end() :]
        body, _, feedback = rest.partition("#")
        answers.append(_Answer(mark, worth, body.strip(), text_of(feedback, form)))
    return answers


def _pair(part: str, form: str) -> Option:
    item, _, match = part[1:].partition("->")
    return Option(text_of(item, form), match=text_of(match, form))


def _named(answers: list[_Answer], notes: list[Words]) -> list[_Answer]:
    """Without the one that stands for every other answer and earns nothing."""
    others = [each for each in answers if each.body in ("", "*") and not each.worth]
    if any(each.feedback != NOTHING for each in others):
        notes.append(_ANY_OTHER)
    named = [each for each in answers if each not in others]
    if any("*" in each.body for each in named):
        raise LeftOutError(later("An answer has the wildcard *. List each spelling, or write \\*."))
    return named


def _short(answers: list[_Answer], form: str, notes: list[Words]) -> tuple[Option, ...]:
    named = _named(answers, notes)
    return tuple(Option(text_of(each.body, form), each.worth, each.feedback) for each in named)


def _number(source: str) -> Decimal:
    typed = unmasked(source).strip()
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", typed):
        message = later(
            "%(typed)s has three decimals in GIFT, but may mean thousands. "
            "Write thousands with no separator, and two decimals at most."
        )
        raise UnfitError(message, typed=typed)
    amount = read_amount(re.sub(r"^(\d+\.\d\d)0+$", r"\1", typed))
    if amount is not None:
        return amount
    if re.fullmatch(r"-?(?:\d*+\.)?\d++", typed):
        message = later(
            "%(typed)s is not an amount: it must be 0 or more, with two decimals at most."
        )
        raise LeftOutError(message, typed=typed[:40])
    raise not_an_amount(typed)


def _amounts(answers: list[_Answer], notes: list[Words]) -> tuple[Option, ...]:
    options = []
    for each in _named(answers, notes):
        if ".." in each.body:
            low, high = sorted(map(_number, each.body.split("..", 1)))
            amount, margin = (low + high) / 2, (high - low) / 2
            if margin * 100 % 1:
                raise LeftOutError(later("The middle of this range is not a whole cent."))
        else:
            written, _, within = each.body.partition(":")
            amount, margin = _number(written), _number(within.strip() or "0")
            if margin and re.fullmatch(r"\d+\s*:\s*\d+", each.body):
                message = later("In GIFT, %(typed)s means %(amount)s ± %(margin)s. It is not odds.")
                notes.append((message, {"typed": each.body, "amount": amount, "margin": margin}))
        options.append(Option(NOTHING, each.worth, each.feedback, amount=amount, margin=margin))
    return tuple(options)

"""Answers to written questions, and their keys, in words that no shuffle changes."""

from decimal import Decimal

from trainer.questions.written.marking import chosen, paired, placed
from trainer.questions.written.model import FULL, Given, Kind, Option, Written
from trainer.words.language import Language, later

KINDS: dict[Kind, str] = {
    "single": later("Single choice"),
    "multiple": later("Multiple choice"),
    "true-false": later("True or false"),
    "amount": later("Amount"),
    "short": later("Short answer"),
    "ordering": later("Ordering"),
    "matching": later("Matching"),
}
_BETWEEN = "; "


def answer_text(lang: Language, written: Written, given: Given) -> str:
    """Empty where nothing was given."""
    if not given:
        return ""
    match written.kind:
        case "amount":
            return lang.show(Decimal(given[0]))
        case "short":
            return given[0]
        case "ordering":
            steps = sorted(placed(written, given), key=lambda step: step[1] or 0)
            parts = [f"{place}. {each.text[lang.code]}" for each, place in steps if place]
        case "matching":
            pairs = ((each.text, match) for each, match in paired(written, given) if match)
            parts = [f"{text[lang.code]} → {match[lang.code]}" for text, match in pairs]
        case _:
            parts = [each.text[lang.code] for each in chosen(written, given)]
    return _BETWEEN.join(parts)


def _accepted(lang: Language, written: Written, option: Option) -> str:
    words = option.text[lang.code]
    if written.kind == "amount":
        words = lang.show(option.amount) + f" ± {lang.show(option.margin)}" * bool(option.margin)
    return words if option.worth == FULL else f"{words} ({lang.show(option.worth)}%)"


def key_text(lang: Language, written: Written) -> str:
    code = lang.code
    if written.kind == "ordering":
        return _BETWEEN.join(f"{n}. {each.text[code]}" for n, each in enumerate(written.asked, 1))
    if written.kind == "matching":
        return _BETWEEN.join(f"{each.text[code]} → {each.match[code]}" for each in written.asked)
    earning = sorted((each for each in written.options if each.worth > 0), key=lambda o: -o.worth)
    between = _BETWEEN if written.kind == "multiple" else " / "
    return between.join(_accepted(lang, written, each) for each in earning)


def wrong_answers(lang: Language, written: Written) -> str:
    """Those on offer that earn nothing. Empty for a kind that offers none."""
    wrong = []
    if written.kind == "matching":
        wrong = [each for each in written.matches if each not in {o.match for o in written.asked}]
    elif written.kind in ("single", "multiple"):
        wrong = [each.text for each in written.options if each.worth <= 0]
    return _BETWEEN.join(each[lang.code] for each in wrong)


def feedback_texts(lang: Language, written: Written, given: Given) -> list[str]:
    """What the author wrote about this very answer, and then about the question."""
    texts = [*(each.feedback for each in chosen(written, given)), written.feedback]
    return list(dict.fromkeys(text[lang.code] for text in texts if text[lang.code]))

"""Write GIFT that reads back as the same questions. What GIFT lacks goes in a comment."""

import re
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from html import escape

from trainer.game.money import exact
from trainer.game.rulebook import Text
from trainer.questions.written import Option, Written
from trainer.questions.written.marking import share
from trainer.questions.written.model import FULL, NOTHING

_Spell = Callable[[Text], str]
# Text that a reader would take for markup, a comment, a category, a weight or a format.
_NEEDS_HTML = re.compile(r"[<&]|->|^[/$%[]")


def write_gift(questions: Iterable[tuple[Written, Iterable[str]]]) -> str:
    """Each question comes with its tags."""
    return "\n".join("\n".join(_lines(question, tags)) + "\n" for question, tags in questions)


def _escaped(words: str) -> str:
    return re.sub(r"[\\~=#{}:]", r"\\\g<0>", words).replace("\n", "\\n")


def _plain(text: Text) -> str:
    return _escaped(text.en)


def _html(text: Text) -> str:
    def marked_up(words: str) -> str:
        safe = escape(words, quote=False).replace("\n", "<br>")
        return re.sub(r"^[/$%[]", lambda found: f"&#{ord(found[0])};", safe)

    if text.en == text.es:
        return _escaped(marked_up(text.en))
    spans = (
        f'<span lang="{c}" class="multilang">{marked_up(text[c])}</span>' for c in ("en", "es")
    )
    return _escaped("".join(spans))


def _lines(question: Written, tags: Iterable[str]) -> Iterator[str]:
    details = [("language", ",".join(question.languages)), *(("tag", tag) for tag in tags)]
    if question.clause:
        details.append(("clause", question.clause))
    if question.kind in ("single", "multiple"):
        details.append(("order", "kept" if question.keep_order else "shuffled"))
    yield "// " + " ".join(f"[{name}:{value}]" for name, value in details).replace("\\", "\\\\")
    html = any(text.en != text.es or _NEEDS_HTML.search(text.en) for text in question.texts)
    spell = _html if html else _plain
    name = f"::{_escaped(question.name)}::" if question.name else ""
    opening = {"amount": "{#", "ordering": "{>"}.get(question.kind, "{")
    yield f"{name}{'[html]' * html}{spell(question.text)} {opening}"
    yield from (f"\t{answer}" for answer in _answers(question, spell))
    if question.feedback != NOTHING:
        yield f"\t####{spell(question.feedback)}"
    yield "}"


def _weight(percent: Decimal | float) -> str:
    return "%" + f"{percent:.5f}".rstrip("0").rstrip(".") + "%"


def _answers(question: Written, spell: _Spell) -> Iterator[str]:
    if question.kind == "true-false":
        wrong, right = sorted(question.options, key=lambda each: each.worth)
        truth = "TRUE" if right is question.options[0] else "FALSE"
        said = (wrong.feedback, right.feedback)
        yield truth + "".join(f"#{spell(text)}" for text in said if said != (NOTHING, NOTHING))
        return
    for option in question.options:
        feedback = f" #{spell(option.feedback)}" if option.feedback != NOTHING else ""
        yield from (answer + feedback for answer in _spelled(question, option, spell))


def _spelled(question: Written, option: Option, spell: _Spell) -> list[str]:
    text = spell(option.text)
    weight = "" if option.worth == FULL else _weight(option.worth)
    match question.kind:
        case "ordering":
            return [text]
        case "matching":
            return [f"={text} -> {spell(option.match)}"]
        case "amount":
            return [f"={weight}{exact(option.amount)}:{exact(option.margin)}"]
        case "multiple":
            stated = option.worth not in (0, FULL)
            percent = option.worth if stated else float(share(question, option) * 100)
            return [f"~{_weight(percent)}{text}"]
        case "short":
            words = (option.text[code] for code in question.languages)
            return [f"={weight}" + spell(Text(each, each)).replace("*", "\\*") for each in words]
    return [f"={text}" if option.worth == FULL else f"~{weight * bool(option.worth)}{text}"]

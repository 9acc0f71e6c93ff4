"""Read Moodle's GIFT format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path

from msgspec.structs import replace

from trainer.files.faults import Words
from trainer.files.questions.checks import MAX_TAG, UnfitError, too_long
from trainer.files.questions.gift_answers import read_answers
from trainer.files.questions.gift_text import format_of, masked, text_of, unmasked
from trainer.files.questions.reading import LeftOutError, Reading
from trainer.game.rulebook import Text
from trainer.questions.written import Option, Written
from trainer.words.language import LANGUAGES, later

MAX_SOURCE = 100_000
_DETAIL = re.compile(r"\[(tag|clause|language|order):([^][]*)\]")
_CATEGORY = re.compile(r"\$CATEGORY:(.*)", re.IGNORECASE)
_NO_TOPIC = re.compile(r"top$|\$|default for|por defecto en", re.IGNORECASE)
_GAP = "_____"


@dataclass
class _Block:
    line: int = 0
    category: str = ""
    lines: list[str] = field(default_factory=list)
    details: list[tuple[str, str]] = field(default_factory=list)
    braces: int = 0  # 1 within them, 2 after them

    def goes_on_with(self, line: str) -> bool:
        """After an empty line, which people leave among the answers too."""
        return line.startswith((("{",), ("=", "~", "#", "}"), ())[self.braces])


def _topic(category: str) -> str:
    name = re.split(r"(?<!/)/(?!/)", unmasked(category))[-1].strip().replace("//", "/")
    return "" if _NO_TOPIC.match(name) else re.sub(r"[][,;]", " ", name)[:MAX_TAG]


def _blocks(text: str) -> Iterator[_Block]:
    block, category, gap = _Block(), "", False
    waiting: list[tuple[str, str]] = []  # from comments that may head the next question
    for number, line in enumerate(StringIO(masked(text)), 1):
        line = line.strip()
        if not line:
            gap = True
        elif line.startswith("//"):
            (waiting if gap else block.details).extend(_DETAIL.findall(unmasked(line)))
        elif named := _CATEGORY.match(line):
            category = _topic(named[1])
        else:
            if block.lines and gap and not block.goes_on_with(line):
                yield block
                block = _Block()
            if not block.lines:
                block.line, block.category = number, category
            block.details += waiting
            gap, waiting = False, []
            block.lines.append(line)
            block.braces = 2 if "}" in line else max(block.braces, "{" in line)
    if block.lines:
        yield block


def read_gift(path: Path, text: str, language: str) -> Reading:
    reading = Reading(path)
    for block in _blocks(text):
        with reading.at(block.line):
            notes: list[Words] = []
            details = dict(block.details)
            tags = [block.category, *(value for name, value in block.details if name == "tag")]
            question = _question("\n".join(block.lines), details, language, notes)
            reading.add(block.line, question, tags, notes, order_stated="order" in details)
    return reading


def _question(source: str, details: dict[str, str], language: str, notes: list[Words]) -> Written:
    if len(source) > MAX_SOURCE:
        raise too_long(source, MAX_SOURCE)
    name = ""
    if source.startswith("::") and "::" in source[2:]:
        name, source = source[2:].split("::", 1)
    braces = re.findall("[{}]", source)
    if not braces:
        raise LeftOutError(later("This text has no answers between { and }."))
    if braces[:2] != ["{", "}"]:
        raise UnfitError(later("A brace is not closed, or not opened. Write one in text as \\{."))
    if len(braces) > 2:
        raise UnfitError(
            later("There is more than one { }. Leave an empty line between two questions.")
        )
    before, answers, after = re.split("[{}]", source)
    form, before = format_of(before)
    answers, _, feedback = answers.partition("####")
    kind, options = read_answers(answers, form, notes)
    stated = details.get("language", "").split(",")
    languages = tuple(code for code in sorted(LANGUAGES) if code in stated) or (language,)
    return Written(
        kind,
        text_of(f"[{form}]" + (_with_gap(before, after).strip() or name), form),
        _in_pairs(options) if kind == "short" and len(languages) > 1 else options,
        text_of(feedback, form),
        details.get("clause"),
        languages,
        unmasked(name),
        details.get("order") == "kept",
    )


def _with_gap(before: str, after: str) -> str:
    """Answers in mid-sentence leave a gap. Stray marks after a whole sentence are dropped."""
    whole = before.rstrip().endswith((".", "?", "!")) and not re.search(r"\w", after)
    return before if whole or not after.strip() else before + _GAP + after


def _in_pairs(options: tuple[Option, ...]) -> tuple[Option, ...]:
    """An export gives each short answer in English, then in Spanish. Either is accepted."""
    pairs = list(zip(options[::2], options[1::2], strict=False))
    if len(options) % 2 or any(
        replace(en, text=es.text) != es or en.text.en != en.text.es or es.text.en != es.text.es
        for en, es in pairs
    ):
        return options
    return tuple(replace(en, text=Text(en.text.en, es.text.es)) for en, es in pairs)

"""Read the Aiken format: a question, lettered choices, and a line with the right letter."""

import re
from io import StringIO
from pathlib import Path

from trainer.files.questions.checks import UnfitError
from trainer.files.questions.reading import Reading
from trainer.questions.written import Kind, Option, Written
from trainer.questions.written.model import FULL, either
from trainer.words.language import later

KEY_LINE = re.compile(r"^[^\S\n]*(?:ANSWER|RESPUESTA)[^\S\n]*:(.*)", re.IGNORECASE | re.MULTILINE)
_CHOICE = re.compile(r"([A-Za-z])[.)]\s*(.*)")
_NOT_STARTED = later("No question has been started here.")


def read_aiken(path: Path, text: str, language: str) -> Reading:
    reading = Reading(path)
    start, gap = 0, False
    asked: list[str] = []
    choices: list[tuple[str, str]] = []

    def unfinished(line: int) -> None:
        reading.fail(line, (later("The question on line %(n)s has no ANSWER line."), {"n": start}))

    for number, line in enumerate((each.strip() for each in StringIO(text)), 1):
        key, choice = KEY_LINE.match(line), _CHOICE.fullmatch(line)
        if not line:
            pass
        elif not asked and (key or (choice and choice[1] in "Aa")):
            reading.fail(number, (_NOT_STARTED, {}))
        elif key:
            with reading.at(number):
                reading.add(start, _question(asked, choices, key[1], language))
            asked, choices = [], []
        elif choice and (choices or choice[1] in "Aa"):
            choices.append((choice[1].upper(), choice[2]))
        elif asked and not choices and not gap:
            asked.append(line)
        else:
            if asked:
                unfinished(number)
            start, asked, choices = number, [line], []
        gap = not line
    if asked:
        unfinished(start)
    return reading


def _question(asked: list[str], choices: list[tuple[str, str]], key: str, language: str) -> Written:
    letters = [letter for letter, _ in choices]
    if len(choices) < 2:
        raise UnfitError(later("Give at least two answers."))
    if len(set(letters)) < len(letters):
        raise UnfitError(later("Two answers have the same letter."))
    right = letters_in(key, letters)
    options = tuple(Option(either(text), FULL * (letter in right)) for letter, text in choices)
    kind: Kind = "single" if len(right) == 1 else "multiple"
    return Written(kind, either("\n".join(asked)), options, languages=(language,))


def letters_in(key: str, letters: list[str]) -> list[str]:
    """`B`, `b)`, `A, C` or `A y C`."""
    named = [
        each for each in re.split(r"[\s,;.)/&+|]+", key.upper()) if each not in ("", "Y", "AND")
    ]
    if not named or not set(named) <= set(letters):
        message = later("The key “%(key)s” must be among the letters %(letters)s.")
        raise UnfitError(message, key=key.strip()[:40], letters=", ".join(letters))
    return list(dict.fromkeys(named))

"""Read a spreadsheet of questions, one to a row."""

import re
from io import BytesIO
from itertools import zip_longest
from pathlib import Path

from trainer.files.faults import Words
from trainer.files.questions.aiken import letters_in
from trainer.files.questions.checks import MAX_TEXT, UnfitError, not_an_amount, too_long
from trainer.files.questions.columns import COLUMNS, LETTERS, REQUIRED
from trainer.files.questions.reading import MAX_QUESTIONS, LeftOutError, Reading
from trainer.files.tables import Row, TableLimits, read_table
from trainer.files.tables.cells import Dated, amount_in, flag_in, language_in
from trainer.game.rulebook import Text
from trainer.questions.folding import as_answer, plain
from trainer.questions.written import Kind, Option, Written
from trainer.questions.written.model import FULL, NOTHING, either, true_or_false
from trainer.words.language import later

LIMITS = TableLimits(rows=MAX_QUESTIONS)
_KIND_NAMES: dict[Kind, str] = {
    "single": "single, single choice, unica, opcion unica",
    "multiple": "multiple, multiple choice, multiple response, opcion multiple, seleccion multiple",
    "true-false": "true false, true or false, t f, tf, verdadero falso, verdadero o falso, v f, vf",
    "amount": "amount, number, numeric, numerical, importe, monto, cantidad, numero, numerica",
    "short": "short, short answer, corta, respuesta corta",
    "ordering": "ordering, order, ordenar, orden, ordenacion",
    "matching": "matching, match, emparejar, emparejamiento, relacionar",
}
_KINDS = {name: kind for kind, names in _KIND_NAMES.items() for name in names.split(", ")}
_ARROW = re.compile("->|=>|→")
_MARGIN = re.compile(r"±|\+/?-")


def read_sheet(path: Path, content: bytes, language: str) -> Reading:
    reading = Reading(path)
    table = read_table(
        path, BytesIO(content), COLUMNS, REQUIRED, LIMITS, reading.fail, amount="answer"
    )
    if table.ignored:
        message = later("These columns are not read: %(names)s.")
        reading.fail(table.header_line, (message, {"names": ", ".join(table.ignored)}), True)
    for row in table.rows:
        with reading.at(row.line):
            notes: list[Words] = []
            reading.add(row.line, _Cells(row, language).question(notes), [row.text("tags")], notes)
    return reading


class _Cells:
    def __init__(self, row: Row, language: str) -> None:
        self.row = row
        stated = row.text("language")
        if stated and not language_in(stated):
            raise UnfitError(
                later("The language must be es or en, not “%(text)s”."), text=stated[:40]
            )
        self.language = language_in(stated) or language
        # Beside a column for one language, the unmarked one is in the other.
        marked = [code for code in ("en", "es") if row.text(f"question {code}")]
        if len(marked) == 1:
            other = "es" if marked == ["en"] else "en"
            self.language = other if row.text("question") else marked[0]
        self.choices = {
            letter: text for letter in LETTERS if (text := self.text(letter)) != NOTHING
        }
        self.answer = self.text("answer")
        self.key = self.answer[self.language]

    def text(self, name: str) -> Text:
        unmarked = self.row.text(name)
        en, es = (self.row.text(f"{name} {code}") for code in ("en", "es"))
        for cell in (unmarked, en, es):
            if isinstance(cell, Dated):
                message = later(
                    "Excel has stored a cell as the date or time %(text)s, as it does with 3:2. "
                    "Format the cell as text, and type it again."
                )
                raise UnfitError(message, text=cell)
            if len(cell) > 2 * MAX_TEXT:  # with room for spaces that will be dropped
                raise too_long(cell, MAX_TEXT)
        return either(en or unmarked, es or unmarked)

    def question(self, notes: list[Words]) -> Written:
        kind = self._stated_kind() or self._likely_kind()
        if self.choices and kind in ("amount", "short"):
            raise UnfitError(later("This kind takes no choices. Put what is right under Answer."))
        if not self.key and kind not in ("ordering", "matching"):
            raise UnfitError(later("No answer is marked as right."))
        options = self._options(kind, notes)
        for each in options:
            if re.fullmatch(r"\d{1,2}:0\d(:00)?", each.text.en) and each.text.en[-2:] != "00":
                message = later("%(text)s may be odds that Excel turned into a time.")
                notes.append((message, {"text": each.text.en}))
        return Written(
            kind,
            self.text("question"),
            options,
            self.text("feedback"),
            self.row.text("clause").lower(),
            (self.language,),
            self.row.text("name"),
        )

    def _stated_kind(self) -> Kind | None:
        stated = self.row.text("kind")
        name = " ".join(re.findall(r"\w+", plain(stated)))
        if name and name not in _KINDS:
            raise LeftOutError(later("There is no kind of question “%(text)s”."), text=stated[:40])
        return _KINDS.get(name)

    def _likely_kind(self) -> Kind:
        if self.choices:
            if not self.key and all(_ARROW.search(text.en) for text in self.choices.values()):
                return "matching"
            return "multiple" if self.key and len(self._right([])) > 1 else "single"
        if plain(self.key) in ("true", "false", "verdadero", "falso", "v", "f"):
            return "true-false"
        numeric = re.fullmatch(r"[$€]?(?:[\s.,]*+\d)++[\s$€]*", _MARGIN.split(self.key)[0])
        return "amount" if numeric else "short"

    def _right(self, notes: list[Words]) -> list[str]:
        """The letters that the key names: as letters, by a choice's text, or by its number."""
        wanted = as_answer(self.key)
        by_text = [
            letter
            for letter, text in self.choices.items()
            if wanted in (as_answer(text.en), as_answer(text.es))
        ]
        try:
            letters = letters_in(self.key, list(self.choices))
        except UnfitError:
            by_number = [each for n, each in enumerate(LETTERS, 1) if str(n) == wanted]
            by_number = [each for each in by_number if each in self.choices]
            if len({*by_text, *by_number}) > 1:
                message = later("The key “%(key)s” could name two choices. Give the letter.")
                raise UnfitError(message, key=self.key[:40]) from None
            if not by_text + by_number:
                raise
            return by_text or by_number
        if by_text and by_text != letters:
            message = later("The key “%(key)s” is read as a letter, not as a choice's text.")
            notes.append((message, {"key": self.key}))
        return letters

    def _options(self, kind: Kind, notes: list[Words]) -> tuple[Option, ...]:
        match kind:
            case "true-false":
                return true_or_false(self._truth(notes))
            case "amount":
                return (self._amount(),)
            case "short":
                pairs = zip_longest(
                    self.answer.en.split("|"), self.answer.es.split("|"), fillvalue=""
                )
                texts = (either(en.strip(), es.strip()) for en, es in pairs)
                return tuple(Option(text, FULL) for text in texts if text != NOTHING)
            case "matching":
                return tuple(map(_pair, self.choices.values()))
        if len(self.choices) < 2:
            raise UnfitError(later("Give at least two answers."))
        if kind == "ordering":
            order = letters_in(self.key, list(self.choices)) if self.key else list(self.choices)
            if len(order) < len(self.choices):
                raise UnfitError(later("The key must give every letter, or be left empty."))
            return tuple(Option(self.choices[letter]) for letter in order)
        right = self._right(notes)
        if kind == "multiple" and len(right) == 1:
            notes.append((later("It has one right answer, but several may be ticked."), {}))
        return tuple(Option(text, FULL * (each in right)) for each, text in self.choices.items())

    def _truth(self, notes: list[Words]) -> bool:
        said = self.choices[self._right(notes)[0]].en if self.choices else self.key
        truth = flag_in(said)
        if truth is None:
            raise UnfitError(later("The key must be true or false, not “%(key)s”."), key=said[:40])
        return truth

    def _amount(self) -> Option:
        parts = _MARGIN.split(self.key, 1)
        cells = parts if len(parts) > 1 else (self.key, self.row.text("margin") or "0")
        amount, margin = map(amount_in, cells)
        if amount is None or margin is None:
            raise not_an_amount(cells[amount is not None])
        return Option(worth=FULL, amount=amount, margin=margin)


def _pair(choice: Text) -> Option:
    en, es = ([*_ARROW.split(words, 1), ""] for words in (choice.en, choice.es))
    return Option(Text(en[0], es[0]), match=Text(en[1], es[1]))

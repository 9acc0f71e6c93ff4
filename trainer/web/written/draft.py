"""The editor's fields, as typed: from a question, and back to one."""

import re
from collections.abc import Iterator
from decimal import Decimal

from werkzeug.datastructures import MultiDict

from trainer.files.questions.checks import MAX_OPTIONS, UnfitError, checked, not_an_amount
from trainer.game.rulebook import Text
from trainer.questions.grading import ForeignResponseError
from trainer.questions.written import Kind, Option, Written
from trainer.questions.written.model import FULL, NOTHING, TYPED, either, true_or_false
from trainer.words.amounts import read_amount
from trainer.words.language import LANGUAGES, Language, later
from trainer.words.written import KINDS

ROWS = range(1, MAX_OPTIONS + 1)
_ROW_FIELDS = (
    "text",
    "text-other",
    "match",
    "match-other",
    "margin",
    "credit",
    "note",
    "note-other",
)


class Draft:
    """Each text has a field in the draft's language, and one ending in `-other` to translate it."""

    def __init__(self, fields: MultiDict[str, str]) -> None:
        self.fields = fields.copy()
        if self["kind"] not in KINDS or self["language"] not in LANGUAGES:
            raise ForeignResponseError("kind")

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")

    @property
    def kind(self) -> Kind:
        return next(kind for kind in KINDS if kind == self["kind"])

    @property
    def right(self) -> list[str]:
        return self.fields.getlist("right")

    @classmethod
    def blank(cls, lang: Language, tags: str) -> "Draft":
        return cls(MultiDict({"kind": "single", "language": lang.code, "tags": tags}))

    @classmethod
    def of(cls, lang: Language, question: Written, tags: tuple[str, ...]) -> "Draft":
        code = lang.code if lang.code in question.languages else question.languages[0]
        translated = len(question.languages) > 1
        fields: MultiDict[str, str] = MultiDict({"kind": question.kind, "language": code})
        fields.update(
            {"name": question.name, "tags": ", ".join(tags), "clause": question.clause or ""}
        )

        def put(name: str, text: Text) -> None:
            fields[name] = text[code]
            fields[f"{name}-other"] = text["es" if code == "en" else "en"] * translated

        put("question", question.text)
        put("feedback", question.feedback)
        for row, option in enumerate(question.options, 1):
            if question.kind == "true-false":
                put(f"if-{row}", option.feedback)
                continue
            for name, text in (
                ("text", option.text),
                ("match", option.match),
                ("note", option.feedback),
            ):
                put(f"{row}-{name}", text)
            if question.kind == "amount":
                fields[f"{row}-text"] = lang.show(option.amount)
                fields[f"{row}-margin"] = lang.show(option.margin) if option.margin else ""
            if option.worth != FULL and (option.worth or question.kind in TYPED):
                fields[f"{row}-credit"] = f"{option.worth:f}"
            if option.worth > 0 if question.kind == "multiple" else option.worth == FULL:
                fields.add("right", str(row))
        if question.kind == "true-false":
            fields["truth"] = "1" if question.options[0].worth else "2"
        ticks = {
            "translated": translated,
            "keep-order": question.keep_order,
            "detailed": any(each.feedback != NOTHING for each in question.options)
            or any(name.endswith("-credit") for name in fields),
        }
        fields.update({name: "on" for name, ticked in ticks.items() if ticked})
        return cls(fields)

    def move_up(self, row: int) -> None:
        for name in _ROW_FIELDS:
            above, own = f"{row - 1}-{name}", f"{row}-{name}"
            self.fields[above], self.fields[own] = self[own], self[above]

    def question(self) -> Written:
        """Raises `UnfitError`."""
        return checked(
            Written(
                self.kind,
                self._text("question"),
                self._truth() if self.kind == "true-false" else tuple(self._options()),
                self._text("feedback"),
                self["clause"],
                (self["language"],),
                self["name"],
                bool(self["keep-order"]),
            )
        )

    def _text(self, name: str) -> Text:
        own, other = self[name].strip(), self[f"{name}-other"].strip() * bool(self["translated"])
        return either(own, other) if self["language"] == "en" else either(other, own)

    def _note(self, name: str) -> Text:
        return self._text(name) if self["detailed"] else NOTHING

    def _truth(self) -> tuple[Option, ...]:
        if self["truth"] not in ("1", "2"):
            raise UnfitError(later("No answer is marked as right."))
        return true_or_false(self["truth"] == "1", self._note("if-1"), self._note("if-2"))

    def _options(self) -> Iterator[Option]:
        for row in ROWS:
            text, note = self._text(f"{row}-text"), self._note(f"{row}-note")
            if self.kind == "matching":
                if (match := self._text(f"{row}-match")) != NOTHING or text != NOTHING:
                    yield Option(text, match=match)
            elif self.kind == "amount":
                if self[f"{row}-text"].strip():
                    amount, margin = self._amount(f"{row}-text"), self._amount(f"{row}-margin")
                    yield Option(NOTHING, self._worth(row), note, amount=amount, margin=margin)
            elif text != NOTHING:
                yield (
                    Option(text)
                    if self.kind == "ordering"
                    else Option(text, self._worth(row), note)
                )
            elif self.kind in ("single", "multiple") and str(row) in self.right:
                raise UnfitError(later("An answer has no text."))

    def _amount(self, name: str) -> Decimal:
        amount = read_amount(self[name].strip() or "0")
        if amount is None:
            raise not_an_amount(self[name])
        return amount

    def _worth(self, row: int) -> Decimal:
        right = self.kind in TYPED or str(row) in self.right
        typed = self[f"{row}-credit"].strip(" %") if self["detailed"] else ""
        if not typed:
            return FULL * right
        if not re.fullmatch(r"-?[0-9]{1,3}([.,][0-9]{1,5})?", typed):
            raise UnfitError(later("Credit must be between -100 and 100 per cent."))
        worth = Decimal(typed.replace(",", "."))
        counts_as_right = {"single": worth == FULL, "multiple": worth > 0}.get(self.kind, right)
        if counts_as_right != right:
            raise UnfitError(later("The credit of answer %(n)s contradicts its tick."), n=row)
        return worth

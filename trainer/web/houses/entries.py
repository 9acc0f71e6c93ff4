"""A form over something that others may change too: only what the visitor altered is theirs."""

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal

from flask import render_template, request
from flask.typing import ResponseReturnValue

from trainer.files.faults import BadFileError
from trainer.files.toml import MAX_AMOUNT
from trainer.school import RefusedError
from trainer.web.form_input import id_or_zero, tidy
from trainer.web.visitor import lang
from trainer.words.amounts import read_amount
from trainer.words.language import later


class Entries:
    """Each field goes out with a hidden `was-` twin, which tells whether it came back altered."""

    def __init__(self) -> None:
        self.saved: dict[str, str] = {}
        self.shown: dict[str, str] = {}
        self.errors: dict[str, str] = {}
        self.refusal = ""
        self._changed_by_both: list[str] = []

    @property
    def is_submitted(self) -> bool:
        """And not just shown, or sent by its script for a preview."""
        return request.method == "POST" and "preview" not in request.form

    @property
    def to_save(self) -> bool:
        return self.is_submitted and not self.errors

    @property
    def revision(self) -> int:
        return id_or_zero(request.form.get("revision", 0, type=int))

    def read(self, key: str, saved: str, given: str | None = None) -> str:
        given = request.form.get(key) if given is None else given
        was = tidy(request.form.get(f"was-{key}", saved))
        untouched = given is None or tidy(given) == was
        if not untouched and tidy(saved) not in (was, tidy(given or "")):
            self._changed_by_both.append(key)
        self.saved[key], self.shown[key] = saved, saved if untouched else tidy(given or "")
        return self.shown[key]

    def altered(self, key: str) -> bool:
        return self.shown[key] != self.saved[key]

    def text(self, key: str, saved: str, longest: int) -> str:
        if len(text := self.read(key, saved)) > longest:
            self.refuse(key, later("This takes %(most)s characters at most."), most=longest)
        return text

    def amount(self, key: str, saved: Decimal | None) -> Decimal | None:
        amount = read_amount(self.read(key, lang().show(saved or "")))
        if amount and amount <= MAX_AMOUNT:
            return amount
        if amount:
            self.refuse(key, later("It may be %(amount)s at most."), amount=MAX_AMOUNT)
        else:
            self.refuse(key, later("Type an amount above 0, such as 25 or 2.50."))
        return None

    def refuse(self, key: str, message: str, /, **values: object) -> None:
        self.errors.setdefault(key, lang().say(message, **values))

    @contextmanager
    def trying(self) -> Iterator[None]:
        """A refusal is kept, to be shown above the form."""
        try:
            yield
        except (RefusedError, BadFileError) as refusal:
            self.refusal = refusal.explain(lang())

    def page(self, template: str, **context: object) -> ResponseReturnValue:
        failed = (self.errors or self.refusal) and self.is_submitted
        for key in self._changed_by_both if failed else ():
            self.refuse(key, later("Somebody else changed this too. Saving again replaces theirs."))
        page = render_template(f"houses/{template}.html", entries=self, **context)
        return page, 400 if failed else 200

"""Read the fields of these forms, and keep what is wrong with them for the page."""

from collections.abc import Callable, Collection
from datetime import date

from flask import request

from trainer.school import RefusedError
from trainer.school.assignments.course import WEEKS
from trainer.school.assignments.giving import StaleError
from trainer.store.assignments import Kind
from trainer.web.form_input import LARGEST_ID
from trainer.web.visitor import lang

# By a field's name, up to its first hyphen.
_RANGES = {
    "answers": (5, 500),
    "percent": (50, 100),
    "minutes": (1, 3000),
    "weekly": (0, 3000),
    "week": (0, WEEKS),
}


class Typed:
    """A field with a fault reads as a stand-in, which `attempt` never lets through."""

    def __init__(self) -> None:
        self.faults: dict[str, str] = {}
        self.refusal: str | None = None
        self.overtaken = False

    @staticmethod
    def range_of(name: str) -> tuple[int, int]:
        return _RANGES[name.partition("-")[0]]

    def number(self, name: str) -> int:
        number, (low, high) = request.form.get(name, type=int), self.range_of(name)
        if number is None or not low <= number <= high:
            self.faults[name] = lang().say("From %(low)s to %(high)s.", low=low, high=high)
            return low
        return number

    def day(self, name: str) -> date:
        if (day := request.form.get(name, type=date.fromisoformat)) is None:
            self.faults[name] = lang().say("Choose a date.")
        return day or date.min

    def choice(self, name: str, options: Collection[str]) -> str:
        if (chosen := request.form.get(name, "")) not in options:
            self.faults[name] = lang().say("Choose one from the list.")
            return ""
        return chosen

    def target(self, kind: Kind) -> tuple[int, int]:
        """The amount and the percentage."""
        if kind == "drill":
            return self.number("answers"), self.number("percent")
        return self.number("minutes") if kind == "table" else 0, 0

    def version(self) -> int:
        """One that cannot be read is out of date."""
        version = request.form.get("version", -1, int)
        return version if 0 <= version < LARGEST_ID else -1

    def attempt(self, use_case: Callable[[], object]) -> bool:
        if self.faults:
            self.refusal = lang().say("Nothing was saved. Correct what is marked below.")
            return False
        try:
            use_case()
        except RefusedError as refusal:
            self.refusal = refusal.explain(lang())
            self.overtaken = isinstance(refusal, StaleError)
        return not self.refusal

    @property
    def status(self) -> int:
        return 400 if self.refusal else 200

"""The pit boss's page: what "ready" needs in a house."""

import secrets
from collections.abc import Iterator

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace
from werkzeug.datastructures import MultiDict

from trainer.game.rulebook import Text
from trainer.school.signoff import assessment, defaults, requirement_edits
from trainer.school.signoff.requirement_edits import Choices
from trainer.store.people import Role
from trainer.store.requirements import Check, Checklist, Point, Requirements
from trainer.web.form_input import id_or_zero, tidy
from trainer.web.visitor import lang, me, open_to, school, takes_up_to

pages = Blueprint("signoff_desk", __name__)

MOST_ROWS = {"check": 8, "point": 40}
LONGEST = {"check": 40, "point": 200}
RANGES = {"hours": (0, 2000), "felt_hours": (0, 2000), "pass_percent": (1, 100), "months": (1, 60)}
_MOST_PASSES = 20
_SPARE_ROWS = 2

Typed = MultiDict[str, str]


def _as_typed(choices: Choices, asked: Requirements) -> Typed:
    fields: dict[str, object] = {
        "version": asked.version,
        "hours": asked.hours,
        "felt_hours": asked.felt_hours,
        "months": asked.months,
        "pass_percent": asked.checklist.pass_percent,
    }
    for n, check in enumerate(asked.checks):
        row = {"key": check.key, "en": check.name.en, "es": check.name.es, "passes": check.passes}
        fields |= {f"check-{n}-{name}": value for name, value in row.items()}
    for n, point in enumerate(asked.checklist.points):
        row = {"en": point.text.en, "es": point.text.es, "must": "y" * point.must_pass}
        fields |= {f"point-{n}-{name}": value for name, value in row.items()}
    typed = MultiDict({name: str(value) for name, value in fields.items()})
    typed.setlist("skill", [each for each in choices.skills if each not in asked.skills_excused])
    typed.setlist("exam", map(str, asked.exam_ids))
    return typed


class _Reader:
    """Reads the whole form, and notes each fault under its field's name."""

    def __init__(self, typed: Typed) -> None:
        self.typed = typed
        self.faults: dict[str, str] = {}

    def number(self, name: str, least: int, most: int) -> int:
        number = self.typed.get(name, type=int)
        if number is None or not least <= number <= most:
            message = lang().say("Give a whole number from %(a)s to %(b)s.", a=least, b=most)
            self.faults[name] = message
        return number or 0

    def rows(self, kind: str) -> Iterator[tuple[str, Text]]:
        """Those with words in them. One language stands in for the other."""
        for row in (f"{kind}-{n}" for n in range(MOST_ROWS[kind])):
            en, es = (tidy(self.typed.get(f"{row}-{code}")) for code in ("en", "es"))
            for code, text in (("en", en), ("es", es)):
                if len(text) > LONGEST[kind]:
                    self.faults[f"{row}-{code}"] = lang().say(
                        "Use %(n)s characters at most.", n=LONGEST[kind]
                    )
            if en or es:
                yield row, Text(en or es, es or en)

    def checks(self, known: set[str]) -> Iterator[Check]:
        for row, name in self.rows("check"):
            key = self.typed.get(f"{row}-key", "")
            passes = self.number(f"{row}-passes", 1, _MOST_PASSES)
            yield Check(key if key in known else secrets.token_hex(6), name, passes)
            known.discard(key)

    def points(self) -> tuple[Point, ...]:
        placed = [
            (
                self.number(f"{row}-place", 1, MOST_ROWS["point"]),
                Point(text, bool(self.typed.get(f"{row}-must"))),
                int(row.partition("-")[2]) + 1,
            )
            for row, text in self.rows("point")
        ]
        if not placed:
            self.faults["point-0-en"] = lang().say("The checklist needs at least one point.")
        # Given another's place, a point goes before it if it moved up, and after if it moved down.
        placed.sort(key=lambda each: (each[0], each[0] - each[2]))
        return tuple(point for _, point, _ in placed)

    def requirements(self, choices: Choices) -> Requirements:
        numbers = {name: self.number(name, *limits) for name, limits in RANGES.items()}
        if not self.faults and numbers["felt_hours"] > numbers["hours"]:
            self.faults["felt_hours"] = lang().say("These cannot be more than the hours in all.")
        ticked, exam_ids = self.typed.getlist("skill"), self.typed.getlist("exam", int)
        known = {each.key for each in choices.asked.checks + defaults.shipped().checks}
        return Requirements(
            skills_excused=tuple(each for each in choices.skills if each not in ticked),
            exam_ids=tuple(each.id for each in choices.exams if each.id in exam_ids),
            hours=numbers["hours"],
            felt_hours=numbers["felt_hours"],
            checks=tuple(self.checks(known)),
            checklist=Checklist(self.points(), numbers["pass_percent"]),
            months=numbers["months"],
            version=id_or_zero(self.typed.get("version", 0, int)),
        )


def _row_count(typed: Typed, kind: str) -> int:
    rows = range(MOST_ROWS[kind])
    used = [n + 1 for n in rows if typed.get(f"{kind}-{n}-en") or typed.get(f"{kind}-{n}-es")]
    return min(max(used, default=0) + _SPARE_ROWS, MOST_ROWS[kind])


def _page(choices: Choices, typed: Typed, faults: dict[str, str], fault: str = "") -> str:
    return render_template(
        "signoff/desk.html",
        choices=choices,
        typed=typed,
        faults=faults,
        fault=fault,
        row_counts={kind: _row_count(typed, kind) for kind in MOST_ROWS},
        most_rows=MOST_ROWS,
        longest=LONGEST,
        test_lasts=assessment.TEST_LASTS,
    )


def _choices() -> Choices:
    return requirement_edits.choices(school(), request.args.get("house") or school().default_house)


@pages.get("/desk/sign-off")
@open_to(Role.PIT_BOSS)
def requirements() -> ResponseReturnValue:
    choices = _choices()
    asked = choices.asked
    if "defaults" in request.args:
        asked = replace(defaults.for_house(choices.book), version=asked.version)
    return _page(choices, _as_typed(choices, asked), {})


@pages.post("/desk/sign-off")
@open_to(Role.PIT_BOSS)
@takes_up_to(256 * 1024)
def save() -> ResponseReturnValue:
    choices, typed = _choices(), MultiDict(request.form)
    reader = _Reader(typed)
    edited = reader.requirements(choices)
    if reader.faults:
        fault = lang().say("Nothing was saved. Correct what is marked below.")
        return _page(choices, typed, reader.faults, fault), 400
    try:
        requirement_edits.save(school(), me(), choices.book.id, edited)
    except requirement_edits.ChangedMeanwhileError as refusal:
        typed["version"] = str(choices.asked.version)
        return _page(choices, typed, {}, refusal.explain(lang())), 409
    flash(lang().say("Saved. Certifications and table tests already made stay as they are."))
    return redirect(url_for(".requirements", house=choices.book.id), 303)

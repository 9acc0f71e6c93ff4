"""The exam editor's form. It carries the whole draft, so that a refused save loses nothing."""

import re
from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, datetime, tzinfo
from typing import get_args

from flask import request
from flask_wtf import FlaskForm
from msgspec.structs import replace
from wtforms import (
    BooleanField,
    DateTimeLocalField,
    Field,
    FieldList,
    Form,
    FormField,
    HiddenField,
    IntegerField,
    RadioField,
    SelectChoice,
    StringField,
)
from wtforms.form import BaseForm
from wtforms.validators import InputRequired, Length, NumberRange, Optional, ValidationError
from wtforms.widgets import HiddenInput

from trainer.drills import DRILLS
from trainer.exams import draft as drafts
from trainer.exams.draft import Audition, Changes, Draft, Fixed, FromDrill, FromTag, Part, Scripted
from trainer.game.rulebook import Text
from trainer.web.form_input import LARGEST_ID, tidy
from trainer.web.visitor import lang
from trainer.words.language import later

_BY_ID: dict[str, Callable[..., Part]] = {
    "written": Fixed,
    "situation": Scripted,
    "changes": Changes,
}
_USUAL_COUNTS = {"tag": 3, "drill": 3, "changes": 10, "audition": 2}
_LONGEST_TITLE = 80
_TITLE = [Length(max=_LONGEST_TITLE, message=later("Use 80 characters at most."))]


def code_of(part: Part) -> str:
    """How a form names the part's subject."""
    match part:
        case Fixed():
            return f"written:{part.question_id}"
        case FromTag():
            return f"tag:{part.label}"
        case Scripted():
            return f"situation:{part.situation_id}"
        case FromDrill():
            return f"drill:{part.skill}"
        case Changes():
            return f"changes:{part.old_version_id}"
    return "audition:"


def part_of(code: str) -> Part | None:
    kind, _, value = code.partition(":")
    count = _USUAL_COUNTS.get(kind, 1)
    if kind in _BY_ID and re.fullmatch("[1-9][0-9]{0,8}", value):
        return _BY_ID[kind](int(value), count=count)
    if kind == "tag" and 0 < len(value) <= 40 and value.isprintable():
        return FromTag(value, count=count)
    if kind == "drill" and value in DRILLS:
        return FromDrill(value, count=count)
    return Audition(count=count) if kind == "audition" else None


def most_of(part: Part) -> int:
    if isinstance(part, Fixed | Scripted):
        return 1
    return drafts.MOST_ROUNDS if isinstance(part, Audition) else drafts.MOST_IN_A_PART


def parts_ticked(tag_sizes: Mapping[str, int]) -> Iterator[Part]:
    """Each with its usual count, or with all of a tag that has fewer."""
    for part in filter(None, map(part_of, request.form.getlist("add"))):
        most = tag_sizes.get(part.label, part.count) if isinstance(part, FromTag) else part.count
        yield replace(part, count=min(part.count, most))


def begun_with() -> tuple[Text, tuple[Part, ...]]:
    """The title and the part of an exam that is begun from a situation or from a tag."""
    title = tidy(request.form.get("title"))[:_LONGEST_TITLE]
    titled = Text(title, "") if lang().code == "en" else Text("", title)
    if (part := part_of(request.form.get("part", ""))) is None:
        return titled, ()
    count = min(max(request.form.get("count", 1, int), 1), most_of(part))
    return titled, (replace(part, count=count),)


def _up_to(most: int) -> str:
    return lang().say("Give a whole number from %(a)s to %(b)s.", a=1, b=most)


class _Whole(IntegerField):
    def gettext(self, string: str) -> str:
        """Whatever WTForms finds wrong with it."""
        return _up_to(self.flags.max or 0)


def _whole(label: str, most: int, *, needed: bool = True) -> IntegerField:
    return _Whole(label, [InputRequired() if needed else Optional(), NumberRange(1, most)])


class _Moment(DateTimeLocalField):
    def gettext(self, string: str) -> str:
        return later("Give a date and a time.")

    def post_validate(self, form: BaseForm, validation_stopped: bool) -> None:
        if self.data and not 2000 <= self.data.year < 2200:
            raise ValidationError(self.gettext(""))


class PartForm(Form):
    code = HiddenField()
    count = _whole(later("How many"), drafts.MOST_IN_A_PART)
    weight = _whole(later("Points each"), drafts.MOST_WEIGHT)
    players = _whole(later("Players"), 9, needed=False)
    must_pass = BooleanField(later("Must pass"))

    def validate_count(self, field: Field) -> None:
        subject = part_of(self.code.data or "")
        most = most_of(subject) if subject else drafts.MOST_IN_A_PART
        if subject is None or field.errors or field.data > most:
            field.errors = [_up_to(most)]

    def part(self) -> Part | None:
        subject, given = part_of(self.code.data or ""), self.data
        if subject is None or self.errors:
            return subject
        if isinstance(subject, Audition):
            subject = replace(subject, players=given["players"] or subject.players)
        return replace(subject, **{name: given[name] for name in ("count", "weight", "must_pass")})


class ExamForm(FlaskForm):
    revision = IntegerField(
        validators=[InputRequired(), NumberRange(1, LARGEST_ID - 1)], widget=HiddenInput()
    )
    title_en = StringField(later("Title in English"), _TITLE, [tidy])
    title_es = StringField(later("Title in Spanish"), _TITLE, [tidy])
    pass_percent = _whole(later("Pass mark (%%)"), 100)
    minutes = _whole(later("Time limit, in minutes"), 600, needed=False)
    attempts = _whole(later("Attempts allowed"), 100, needed=False)
    opens_at = _Moment(later("Opens"), [Optional()], format="%Y-%m-%dT%H:%M")
    closes_at = _Moment(later("Closes"), [Optional()], format="%Y-%m-%dT%H:%M")
    reveal = RadioField(choices=[SelectChoice(each) for each in get_args(drafts.Reveal)])
    open_book = BooleanField(later("Open book: the handbook and practice stay open"))
    assignees_only = BooleanField(later("Only for those to whom a supervisor assigns it"))
    parts = FieldList(FormField(PartForm), max_entries=2 * drafts.MOST_PARTS)

    def validate_closes_at(self, field: Field) -> None:
        if field.data and self.opens_at.data and field.data <= self.opens_at.data:
            raise ValidationError(later("It must close after it opens."))

    def listed_parts(self) -> list[Part]:
        return [part for entry in self.parts if (part := entry.form.part())]

    def draft(self, house: str, zone: tzinfo) -> Draft:
        def moment(typed: datetime | None) -> datetime | None:
            return typed and typed.replace(tzinfo=zone).astimezone(UTC)

        given = self.data
        return Draft(
            title=Text(given["title_en"], given["title_es"]),
            house=house,
            parts=tuple(self.listed_parts()),
            opens_at=moment(given["opens_at"]),
            closes_at=moment(given["closes_at"]),
            **{name: given[name] for name in _AS_TYPED},
        )


_AS_TYPED = ("pass_percent", "minutes", "attempts", "reveal", "open_book", "assignees_only")


def _part_values(part: Part) -> dict[str, object]:
    shown = {
        name: getattr(part, name, None) for name in ("count", "weight", "must_pass", "players")
    }
    return {"code": code_of(part), **shown}


def filled_in(draft: Draft, revision: int, zone: tzinfo) -> ExamForm:
    return ExamForm(
        formdata=None,
        revision=revision,
        title_en=draft.title.en,
        title_es=draft.title.es,
        opens_at=draft.opens_at and draft.opens_at.astimezone(zone),
        closes_at=draft.closes_at and draft.closes_at.astimezone(zone),
        parts=list(map(_part_values, draft.parts)),
        **{name: getattr(draft, name) for name in _AS_TYPED},
    )

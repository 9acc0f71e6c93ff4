"""The history in words: what happened, and its particulars."""

from collections.abc import Callable, Iterator
from datetime import date
from decimal import Decimal
from typing import Any

from flask import Blueprint

from trainer.school.signoff.history_pages import Page
from trainer.store.history import Event
from trainer.store.people import Role
from trainer.web.forms import ROLE_NAMES
from trainer.web.review.sheets import clause_name
from trainer.web.signoff.event_names import CHANGED, TOPICS
from trainer.web.signoff.wording import day_text, hours_text, house_text, presence_name, result_name
from trainer.web.visitor import lang
from trainer.words.labels import ACTIVITIES
from trainer.words.language import later

pages = Blueprint("signoff_events", __name__)

_KINDS = {kind: name for _, kinds in TOPICS.values() for kind, name in kinds.items()}
_NOTHING = "\N{EN DASH}"
_UNSAID = ("version_id", "attempt", "test")


@pages.app_template_global()
def event_name(event: Event) -> str:
    """A kind from another release is shown as it is stored."""
    return lang().say(_KINDS[event.kind]) if event.kind in _KINDS else event.kind


@pages.app_template_global()
def event_particulars(page: Page, event: Event) -> str:
    return " · ".join(filter(None, _particulars(page, event)))


def _particulars(page: Page, event: Event) -> Iterator[str]:
    details = event.details
    if event.kind not in _KINDS:
        yield from (f"{key}: {value}" for key, value in details.items())
        return
    for key, value in details.items():
        if key == "before" and event.kind in _CHANGES:
            shown = _CHANGES[event.kind]
            yield lang().say("from %(a)s to %(b)s", a=shown(value), b=shown(details["after"]))
        elif key == "assignment":
            yield _assignment(page, value, with_group=not event.subject_id)
        elif key in _FACTS:
            yield _FACTS[key](page, value) if value or value is False else ""
        elif key not in _UNSAID and not (key == "after" and event.kind in _CHANGES):
            yield f"{key}: {value}"
    if signed := page.certifications.get(details.get("certification", 0)):
        yield signed.revoke_reason if event.kind == "revoked" else signed.override_reason


def _roles(held: list[str]) -> str:
    return ", ".join(lang().say(ROLE_NAMES[Role(each)]) for each in held) or _NOTHING


def _attended(value: list[Any] | None) -> str:
    if not value:
        return _NOTHING
    presence, minutes = value
    return (
        f"{presence_name(presence)}, {hours_text(minutes)}" if minutes else presence_name(presence)
    )


def _day(stored: str | None) -> str:
    return day_text(date.fromisoformat(stored[:10])) if stored else _NOTHING


def _changed(names: list[str]) -> str:
    return ", ".join(lang().say(CHANGED[each]) if each in CHANGED else each for each in names)


def _version(_: Page, number: int) -> str:
    return lang().say("version %(n)s", n=number)


def _exam(page: Page, exam_id: int) -> str:
    return page.exams[exam_id][lang().code] if exam_id in page.exams else str(exam_id)


def _assignment(page: Page, assignment_id: int, with_group: bool) -> str:
    """An entry about a person is read by the supervisors of their other groups too."""
    skill, exam_id, group_id = page.assignments[assignment_id]
    practice = ACTIVITIES[skill] if skill else later("Table time")
    name = _exam(page, exam_id) if exam_id else lang().say(practice)
    return f"{name} · {page.groups[group_id]}" if group_id and with_group else name


def _questions(count: int) -> str:
    return lang().count("%(n)s question", "%(n)s questions", count)


_CHANGES: dict[str, Callable[[Any], str]] = {
    "roles": _roles,
    "regrade": lambda hundredths: lang().say("%(n)s%%", n=Decimal(hundredths) / 100),
    "attendance-corrected": _attended,
}
_FACTS: dict[str, Callable[[Page, Any], str]] = {
    "house": lambda _, house: house_text(house),
    "version": _version,
    "number": _version,
    "exam": _exam,
    "group": lambda page, n: page.groups.get(n, str(n)),
    "minutes": lambda _, n: lang().say("%(n)s min", n=n),
    "reason": lambda _, reason: str(reason),
    "certification": lambda _, n: lang().say("Certificate no. %(n)s", n=n),
    "situation": lambda _, n: lang().say("no. %(n)s", n=n),
    "questions": lambda _, ids: _questions(len(ids)),
    "added": lambda _, count: _questions(count),
    "outcome": lambda _, outcome: result_name(outcome),
    "passed": lambda _, passed: result_name(passed),
    "day": lambda _, day: _day(day),
    "check": lambda _, title: str(title[lang().code]),
    "assignments": lambda _, ids: lang().say("no. %(n)s", n=", ".join(map(str, ids))),
    "start": lambda _, day: lang().say("starting on %(day)s", day=_day(day)),
    "starts_on": lambda _, day: lang().say("starting on %(day)s", day=_day(day)),
    "due_on": lambda _, day: lang().say("to be done by %(day)s", day=_day(day)),
    "amount": lambda _, n: lang().say("target: %(n)s", n=n),
    "percent": lambda _, n: lang().say("%(n)s%%", n=n),
    "audit": lambda _, n: lang().say("Audit %(n)s", n=n),
    "clause": lambda _, clause: clause_name(clause, None),
    "changed": lambda _, names: _changed(names),
}

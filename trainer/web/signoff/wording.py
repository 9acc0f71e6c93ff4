"""Readiness and certifications in words, for pages and exports alike."""

from collections.abc import Sequence
from datetime import date
from decimal import ROUND_DOWN, Decimal

from babel.dates import format_skeleton
from flask import Blueprint

from trainer.school.signoff import Readiness
from trainer.store.certifications import Need
from trainer.store.people import Names
from trainer.web.visitor import lang, school
from trainer.words.labels import ACTIVITIES
from trainer.words.language import later

pages = Blueprint("signoff_wording", __name__)

_STATES = {
    "certified": later("Certified"),
    "expiring": later("Expires soon"),
    "flagged": later("Flagged"),
    "expired": later("Expired"),
    "revoked": later("Revoked"),
    "replaced": later("Replaced"),
    "ready-for-test": later("Ready for the table test"),
    "ready-to-sign": later("Ready to sign"),
    "in-training": later("In training"),
}
_FLAGS = {
    "rules": later("The house's rules have changed since it was signed"),
    "exam": later("An exam that it relied on is no longer passed"),
    "table-test": later("A table test has been failed since it was signed"),
}
_KINDS = {
    "hours": later("Practice hours"),
    "felt-hours": later("Hours on real felt"),
    "table-test": later("Table test"),
}
_REMARKS = {
    "unscored": later("Cannot be mastered: all its answers rest on assumptions"),
    "lapsed": later("Mastery has lapsed"),
    "withdrawn": later("The exam is withdrawn: tell the pit boss"),
    "failed": later("The latest one was failed"),
    "old": later("The latest pass is too old"),
    "rules-changed": later("The rules have changed since the latest pass"),
    "used": later("A renewal needs a new test"),
}
_RESULTS = {
    "passed": later("Passed"),
    "failed": later("Not passed"),
    "stopped": later("Stopped without a result"),
    None: later("Being marked"),
}
COUNTED = ("skill", "exam", "check")
PRESENCES = {
    "present": later("Attended"),
    "absent": later("Did not attend"),
    "excused": later("Excused"),
}


def in_hours(minutes: int) -> Decimal:
    """Rounded down, so that nobody seems to have hours that they lack."""
    return (Decimal(minutes) / 60).quantize(Decimal("0.01"), ROUND_DOWN)


@pages.app_template_filter("hours")
def hours_text(minutes: int) -> str:
    return lang().say("%(n)s h", n=in_hours(minutes))


@pages.app_template_filter("calendar_day")
def day_text(day: date) -> str:
    return format_skeleton("yMMMd", day, locale=lang().code)


@pages.app_template_global()
def state_name(state: str) -> str:
    return lang().say(_STATES[state])


@pages.app_template_global()
def flag_text(flag: str) -> str:
    return lang().say(_FLAGS[flag])


@pages.app_template_global()
def result_name(outcome: str | bool | None) -> str:
    if isinstance(outcome, bool):
        outcome = "passed" if outcome else "failed"
    return lang().say(_RESULTS[outcome])


@pages.app_template_global()
def need_name(need: Need) -> str:
    if need.name:
        return need.name[lang().code]
    name = ACTIVITIES[need.key] if need.kind == "skill" else _KINDS[need.kind]
    return lang().say(name)


@pages.app_template_global()
def need_progress(need: Need) -> str:
    say, have = lang().say, min(need.have, need.wanted)
    if need.remark and need.remark != "lapsed":
        return say(_REMARKS[need.remark])
    if need.kind in ("hours", "felt-hours"):
        return say("%(have)s of %(n)s h", have=in_hours(need.have), n=in_hours(need.wanted))
    if need.kind == "check":
        return say("Passes in a row: %(have)s of %(n)s", have=have, n=need.wanted)
    if need.kind == "skill":
        days = say("Good days: %(have)s of %(n)s", have=have, n=need.wanted)
        return f"{say(_REMARKS[need.remark])}. {days}" if need.remark else days
    return result_name(True) if need.met else say("Not passed yet")


@pages.app_template_global()
def needs_line(readiness: Readiness) -> str:
    """What stands between the person and a table, in one short line."""
    held = readiness.certification
    if held is None:
        return lacking(readiness.unmet) or lang().say("Only the signature")
    if readiness.state == "flagged":
        return ". ".join(map(flag_text, readiness.flags))
    if readiness.state == "expired":
        return lang().say("Ran out on %(day)s", day=day_text(held.last_day))
    until = lang().say("Valid through %(day)s", day=day_text(held.last_day))
    return f"{until} · {lang().say('signed with an override')}" if held.overridden else until


@pages.app_template_global()
def lacking(unmet: Sequence[Need]) -> str:
    parts = []
    for kind, counted in {"skill": _skills, "exam": _exams, "check": _checks}.items():
        if found := [each for each in unmet if each.kind == kind]:
            parts.append(counted(len(found)) if found[1:] else need_name(found[0]))
    short = {each.kind: each.wanted - each.have for each in unmet if each.kind.endswith("hours")}
    if short:
        whole = -(-max(short.values()) // 60)
        if short.get("felt-hours", 0) >= short.get("hours", 0):
            parts.append(lang().say("%(n)s h on felt", n=whole))
        else:
            parts.append(lang().say("%(n)s h of practice", n=whole))
    parts += [need_name(each) for each in unmet if each.kind == "table-test"]
    return " · ".join(parts)


def _skills(n: int) -> str:
    return lang().count("%(n)s skill", "%(n)s skills", n)


def _exams(n: int) -> str:
    return lang().count("%(n)s exam", "%(n)s exams", n)


def _checks(n: int) -> str:
    return lang().count("%(n)s hands-on check", "%(n)s hands-on checks", n)


@pages.app_template_global()
def who(names: Names, person_id: int) -> str:
    return names[person_id] or lang().say("Erased person no. %(n)s", n=person_id)


@pages.app_template_global()
def rulebook_text(version_id: int) -> str:
    book = school().version(version_id)
    return lang().say("%(house)s, version %(n)s", house=book.name[lang().code], n=book.version)


@pages.app_template_global()
def house_text(house: str) -> str:
    book = school().books.get(house)
    return book.name[lang().code] if book else house


@pages.app_template_global()
def presence_name(presence: str) -> str:
    return lang().say(PRESENCES[presence])


@pages.app_template_global()
def need_verdict(need: Need) -> str:
    verdict = (
        later("Met") if need.met else later("Not met") if need.unmet else later("Not assessed")
    )
    return lang().say(verdict)


@pages.app_template_global()
def met_of(readiness: Readiness, kind: str) -> tuple[int, int]:
    """How many are met, and of how many that count."""
    met = sum(each.kind == kind and each.have >= each.wanted for each in readiness.needs)
    return met, met + sum(each.kind == kind for each in readiness.unmet)


@pages.app_template_global()
def table_test_text(readiness: Readiness) -> str:
    return result_name(True) if readiness.test_has_served else need_progress(readiness.table_test)

"""The sign-off lists as CSV and XLSX."""

from collections.abc import Iterable

from flask import Response

from trainer.school.signoff.assessment import Readiness
from trainer.school.signoff.history_pages import Page
from trainer.school.signoff.validity import Held
from trainer.store.attendance import Entry
from trainer.store.hands_on import Try
from trainer.store.people import Names, Person
from trainer.web import exports
from trainer.web.signoff import wording
from trainer.web.signoff.events import event_name, event_particulars
from trainer.web.signoff.wording import house_text, in_hours, who
from trainer.web.visitor import lang, school
from trainer.words.language import later

_TRAINEE, _HOUSE, _DATE = later("Trainee"), later("House"), later("Date")
_STATUS, _RECORDER = later("Status"), later("Recorded by")


def attendance(entries: list[Entry], names: Names) -> Response:
    felt = later("Hours on real felt"), later("Minutes on real felt")
    rows = [
        (
            each.day,
            who(names, each.person_id),
            house_text(each.house),
            wording.presence_name(each.presence),
            in_hours(each.minutes),
            each.minutes,
            who(names, each.instructor_id),
        )
        for each in entries
    ]
    header = _DATE, _TRAINEE, _HOUSE, later("Attendance"), *felt, _RECORDER
    return exports.translated(later("Attendance"), header, rows)


def tries(every: list[Try], names: Names) -> Response:
    rows = [
        (
            each.day,
            who(names, each.person_id),
            each.title[lang().code],
            wording.result_name(each.passed),
            each.struck,
            who(names, each.instructor_id),
        )
        for each in every
    ]
    result = later("Hands-on check"), later("Result"), later("Struck out")
    return exports.translated(later("Hands-on checks"), (_DATE, _TRAINEE, *result, _RECORDER), rows)


def readiness(judged: list[tuple[Person, Readiness]]) -> Response:
    rows = [
        (
            trainee.name,
            house_text(found.house),
            wording.state_name(found.state),
            found.certification.last_day if found.certification else None,
            *(count for kind in wording.COUNTED for count in wording.met_of(found, kind)),
            in_hours(found.app_minutes),
            in_hours(found.felt_minutes),
            wording.table_test_text(found),
            "; ".join(
                [*map(wording.flag_text, found.flags), *map(wording.need_name, found.missing)]
            ),
            "; ".join(wording.need_name(each) for each in found.needs if each.remark == "unscored"),
        )
        for trainee, found in judged
    ]
    header = (
        *(_TRAINEE, _HOUSE, _STATUS, later("Valid through")),
        *(later("Skills mastered"), later("Skills required")),
        *(later("Exams passed"), later("Exams required")),
        *(later("Checks passed"), later("Checks required")),
        *(later("Hours in the app"), later("Hours on real felt"), later("Table test")),
        *(later("Still needed"), later("Not assessed")),
    )
    return exports.translated(later("Readiness"), header, rows)


def certifications(held: list[Held], names: Names) -> Response:
    rows = [
        (
            made.id,
            who(names, made.person_id),
            house_text(made.house),
            school().version(made.book_version_id).version,
            wording.state_name(each.validity),
            "; ".join(map(wording.flag_text, each.flags)),
            made.signed_at,
            who(names, made.signer_id),
            made.last_day,
            made.overridden,
            made.override_reason,
            made.revoked_at,
            who(names, made.revoker_id) if made.revoker_id else None,
            made.revoke_reason,
        )
        for each, made in ((each, each.certification) for each in held)
    ]
    header = (
        *(later("Certificate"), _TRAINEE, _HOUSE, later("Rulebook version")),
        *(_STATUS, later("Flagged"), later("Signed on"), later("Signed by")),
        *(later("Valid through"), later("Requirements not met"), later("Reason for the override")),
        *(later("Revoked on"), later("Revoked by"), later("Reason for revoking")),
    )
    return exports.translated(later("Certifications"), header, rows)


def history(pages: Iterable[Page]) -> Response:
    rows = (
        (
            event.id,
            event.at,
            event_name(event),
            who(page.names, event.subject_id) if event.subject_id else None,
            who(page.names, event.actor_id),
            event_particulars(page, event),
        )
        for page in pages
        for event in page.events
    )
    people = later("Person"), later("Done by")
    header = later("Entry"), _DATE, later("What happened"), *people, later("Details")
    return exports.translated(later("History"), header, rows)

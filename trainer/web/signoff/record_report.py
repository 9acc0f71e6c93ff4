"""A person's whole training record as one table."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from flask import Response

from trainer.school.signoff.papers import File, Record
from trainer.web import exports
from trainer.web.audits.wording import finding_state, finding_told
from trainer.web.signoff import wording
from trainer.web.signoff.events import event_name, event_particulars
from trainer.web.signoff.wording import house_text, in_hours, result_name, rulebook_text, who
from trainer.web.visitor import lang
from trainer.words.labels import SKILLS
from trainer.words.language import later

# Section, date, house, item, result, hours, by whom, and particulars.
_Line = tuple[str, date | None, str, str, str, Decimal | None, str, str]
_HEADER = (
    *(later("Trainee"), later("Section"), later("Date"), later("House"), later("Item")),
    *(later("Result"), later("Hours"), later("Done by"), later("Details")),
)


def report(record: Record) -> Response:
    file, say = record.file, lang().say
    name = who(file.names, file.trainee.id)
    parts = _certifications(record), _standing(file), _tests(file), _studies(record), _classes(file)
    lines = [line for part in (*parts, _findings(record), _history(record)) for line in part]
    rows = [(name, say(section), *rest) for section, *rest in lines]
    return exports.report(f"{say('Training record')} {name}", list(map(say, _HEADER)), rows)


def _certifications(record: Record) -> Iterator[_Line]:
    section = later("Certifications")
    for held in record.file.held:
        made = held.certification
        where = made.signed_at, rulebook_text(made.book_version_id)
        title = lang().say("Certificate no. %(n)s", n=made.id)
        state, signer = wording.state_name(held.validity), who(record.file.names, made.signer_id)
        until = lang().say("Valid through %(day)s", day=wording.day_text(made.last_day))
        reasons = made.override_reason, made.revoke_reason
        notes = "" if held.is_void else until, *map(wording.flag_text, held.flags), *reasons
        yield section, *where, title, state, None, signer, " · ".join(filter(None, notes))
        for need in record.at_signing[made.id]:
            item, progress = f"{title}: {wording.need_name(need)}", wording.need_progress(need)
            yield section, *where, item, wording.need_verdict(need), None, "", progress


def _standing(file: File) -> Iterator[_Line]:
    for house, found in file.by_house.items():
        where = later("Requirements"), None, house_text(house)
        for need in found.needs:
            name, progress = wording.need_name(need), wording.need_progress(need)
            yield *where, name, wording.need_verdict(need), None, "", progress
        yield *where, lang().say("Hours in the app"), "", in_hours(found.app_minutes), "", ""


def _tests(file: File) -> Iterator[_Line]:
    for test in file.tests:
        where = (
            later("Table tests"),
            test.ended_at or test.started_at,
            rulebook_text(test.book_version_id),
        )
        examiner = who(file.names, test.examiner_id)
        yield *where, lang().say("Table test"), result_name(test.outcome), None, examiner, test.note
        for point, mark in zip(test.checklist.points, test.marks, strict=True):
            result = "" if mark is None else result_name(mark)
            must = lang().say("must be passed") if point.must_pass else ""
            yield *where, point.text[lang().code], result, None, examiner, must


def _studies(record: Record) -> Iterator[_Line]:
    say = lang().say
    for attempt, edition in record.attempts:
        where = later("Exams"), attempt.ended_at, rulebook_text(edition.book_version_id)
        score = say("%(n)s%%", n=Decimal(attempt.hundredths or 0) / 100)
        yield *where, edition.draft.name[lang().code], result_name(attempt.passed), None, "", score
    for house, tallies in record.practice.items():
        for skill, tally in tallies.items():
            right = say("%(right)s of %(total)s", right=tally.right, total=tally.answers)
            item = house_text(house), say(SKILLS[skill])
            yield later("Practice in the app"), None, *item, right, None, "", ""


def _classes(file: File) -> Iterator[_Line]:
    for entry in file.attendance:
        where = later("Attendance"), entry.day, house_text(entry.house)
        came, by = wording.presence_name(entry.presence), who(file.names, entry.instructor_id)
        yield *where, "", came, in_hours(entry.minutes), by, ""
    for each in file.tries:
        where = later("Hands-on checks"), each.day, house_text(each.house)
        by, note = who(file.names, each.instructor_id), lang().say("Struck out") * each.struck
        yield *where, each.title[lang().code], result_name(each.passed), None, by, note


def _findings(record: Record) -> Iterator[_Line]:
    for each, decision in record.findings:
        told = finding_told(each)
        where = later("Findings"), each.day, rulebook_text(each.rulebook_version_id)
        by, reason = (decision.author, decision.text) if decision else ("", "")
        notes = " · ".join(filter(None, (told.clause, told.money, reason)))
        yield *where, told.title, finding_state(each), None, by, notes


def _history(record: Record) -> Iterator[_Line]:
    page = record.history
    for event in page.events:
        by, particulars = who(page.names, event.actor_id), event_particulars(page, event)
        yield later("History"), event.at, "", event_name(event), "", None, by, particulars

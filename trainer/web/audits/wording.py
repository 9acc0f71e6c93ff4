"""Audits and findings in the visitor's language."""

from datetime import date
from typing import NamedTuple

from babel.dates import format_skeleton
from flask import Blueprint

from trainer.audit.findings import Finding
from trainer.drills import drill_for, payouts
from trainer.drills.kit.why import spelled
from trainer.files.audited.summary import RELIEF
from trainer.game.clauses import Clause
from trainer.game.events import Settle
from trainer.game.rulebook import Rulebook
from trainer.school.audits import record
from trainer.store.audits.filing import Audit
from trainer.store.audits.listing import Listed
from trainer.web.review.sheets import clause_name
from trainer.web.visitor import lang, me, school
from trainer.words import findings
from trainer.words.language import later

pages = Blueprint("audit_wording", __name__)
STATES = {
    "open": later("to be decided"),
    "confirmed": later("confirmed finding"),
    "dismissed": later("dismissed finding"),
    "advice": later("advice only"),
    "gap": later("rows missing"),
    "practice": later("practice only"),
}


class Told(NamedTuple):
    book: Rulebook
    title: str
    clause: str
    due: str = ""
    done: str = ""
    money: str = ""
    time: str = ""


@pages.app_template_global()
def finding_told(listed: Listed) -> Told:
    book, finding = school().version(listed.rulebook_version_id), listed.finding
    text = book.clauses.get(listed.clause)
    clause = text.title[lang().code] if text else listed.clause
    if finding is None:
        return Told(book, lang().say("Noted by the observer: %(clause)s", clause=clause), clause)
    title, money = findings.title(lang(), finding), findings.money(lang(), finding)
    due = findings.what_was_due(lang(), finding)
    done = findings.what_was_done(lang(), finding, spelled)
    return Told(book, title, clause, due, done, money, finding.time)


@pages.app_template_global()
def finding_state(listed: Listed) -> str:
    if listed.kind != "mistake":
        return lang().say(STATES[listed.kind])
    return lang().say(STATES["practice" if listed.source == "practice" else listed.state])


@pages.app_template_global()
def finding_drill(listed: Listed) -> tuple[str, str] | None:
    """Its house and skill. None if the house has since dropped the rule."""
    book = school().books.get(school().version(listed.rulebook_version_id).id)
    if book is None or listed.clause not in book.clauses:
        return None
    if listed.clause == Clause.RESULT and _is_only_the_amount(listed.finding):
        return book.id, payouts.DRILL.skill
    return book.id, drill_for(book, listed.clause).skill


def _is_only_the_amount(finding: Finding | None) -> bool:
    """The dealer knew that the hand had won, so a drill on who wins would teach nothing."""
    steps = (finding.due, finding.done) if finding else (None,)
    return all(isinstance(step, Settle) and step.outcome == "pay" for step in steps)


@pages.app_template_global()
def name_of_clause(clause: str, audit: Audit | None) -> str:
    text = audit and school().version(audit.rulebook_version_id).clauses.get(clause)
    return text.title[lang().code] if text else clause_name(clause, None)


@pages.app_template_global()
def dealer_name(name: str) -> str:
    if name.startswith(RELIEF):
        return lang().say("Dealer who took over at line %(n)s", n=name.removeprefix(RELIEF))
    return name or lang().say("Dealer not named")


@pages.app_template_global()
def audit_title(title: str, audit_id: int) -> str:
    return title or lang().say("Audit %(n)s", n=audit_id)


@pages.app_template_filter()
def audit_day(day: date) -> str:
    return format_skeleton("yMMMd", day, locale=lang().code)


@pages.app_template_global()
def unread_findings() -> int:
    return record.unread(school(), me())

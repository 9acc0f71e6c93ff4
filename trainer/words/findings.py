"""An audit's findings as sentences."""

from collections.abc import Iterator

from msgspec.structs import replace

from trainer.audit.findings import Code, Finding, Totals
from trainer.audit.rows import UNSEEN
from trainer.game import events as ev
from trainer.game.rulebook import Rulebook
from trainer.words.events import Spelling, describe
from trainer.words.language import Language, later
from trainer.words.places import sentence
from trainer.words.printable import printable
from trainer.words.reasons import reason

ADVICE = later("Advice: these rest on assumptions that the house has not confirmed")
TITLES = {
    Code.WRONG_RITUAL: later("Shoe made up wrongly"),
    Code.WRONG_CUT: later("Cut made wrongly"),
    Code.SHOE_OVERRUN: later("Dealt on after the last round"),
    Code.MISSED_BURN: later("Burn missed"),
    Code.EXTRA_BURN: later("Burn that was not due"),
    Code.TOO_MANY_COPIES: later("More copies of a card than the shoe holds"),
    Code.BET_ACCEPTED: later("Bet that should have been refused"),
    Code.REQUEST_ACCEPTED: later("Request that should have been refused"),
    Code.CARD_OUT_OF_ORDER: later("Card out of order"),
    Code.CARD_TO_EMPTY_BOX: later("Card to a box with no bet"),
    Code.CARD_NOT_DUE: later("Card that was not due"),
    Code.WRONG_FACING: later("Card wrongly shown or hidden"),
    Code.CARD_NOT_TURNED: later("Face-down card not turned"),
    Code.TURNED_EARLY: later("Face-down card turned too soon"),
    Code.WRONG_PEEK: later("Peek that was not due"),
    Code.MISSED_PEEK: later("Peek missed"),
    Code.HAND_PASSED_OVER: later("Hand passed over"),
    Code.BANK_OVERDREW: later("Bank drew when it should have stood"),
    Code.BANK_STOPPED_SHORT: later("Bank stood when it should have drawn"),
    Code.WRONG_PAYMENT: later("Bet settled wrongly"),
    Code.SETTLED_EARLY: later("Bet settled before it was decided"),
    Code.SETTLED_LATE: later("Bet settled out of turn"),
    Code.SETTLED_TWICE: later("Bet settled twice"),
    Code.NEVER_SETTLED: later("Bet never settled"),
    Code.NO_SUCH_WAGER: later("Settlement with no bet"),
    Code.ABSENT_CHIPS: later("Absent player's chips handled wrongly"),
    Code.INSURANCE_MISSED: later("Insurance not offered"),
    Code.CARD_DRAWN_IN_ERROR: later("Card drawn in error"),
    Code.NO_RULING: later("Put right without the supervisor"),
    Code.WRONG_REMEDY: later("Not the house's remedy"),
    Code.ROUND_LOST: later("Rows are missing here, so the rest of the round is not checked"),
}


def title(lang: Language, finding: Finding) -> str:
    return lang.say(TITLES[finding.code])


def _step(lang: Language, event: ev.Event, spell: Spelling | None) -> str:
    if isinstance(event, ev.Deal) and event.card == UNSEEN:
        event = replace(event, card=None)
    return describe(lang, event, spell)


def what_was_due(lang: Language, finding: Finding) -> str:
    """Empty where the title says it all."""
    why = reason(lang, finding.reason.note) if finding.reason else ""
    if finding.due:
        return _step(lang, finding.due, None)
    if finding.code is Code.NO_RULING:
        return lang.say("Stop, and call the supervisor.")
    if finding.code is Code.WRONG_PAYMENT:
        return lang.say("No payment.")
    if why and isinstance(finding.done, ev.PlaceMarker):
        return lang.say("Place it again. %(reason)s", reason=why)
    if why and isinstance(finding.done, ev.Request):
        return lang.say("Refuse it. %(reason)s", reason=why)
    return why


def what_was_done(lang: Language, finding: Finding, spell: Spelling | None = None) -> str:
    if finding.done:
        return _step(lang, finding.done, spell)
    return lang.say("The log has no row for it.") if finding.due else ""


def money(lang: Language, finding: Finding) -> str:
    if not finding.cost:
        return ""
    message = later("The house lost %(amount)s.")
    if finding.cost < 0:
        message = later("The player was shorted %(amount)s.")
    told = lang.say(message, amount=abs(finding.cost))
    return told + " " + lang.say("It was put right after a ruling.") if finding.put_right else told


def _details(lang: Language, finding: Finding, spell: Spelling | None = None) -> Iterator[str]:
    if due := what_was_due(lang, finding):
        yield lang.say("Due: %(step)s", step=due)
    if done := what_was_done(lang, finding, spell):
        yield lang.say("Done: %(step)s", step=done)
    if cost := money(lang, finding):
        yield cost
    if finding.may_be_a_gap and finding.code is not Code.ROUND_LOST:
        yield lang.say("A row missing from the log would look the same.")


def in_full(lang: Language, finding: Finding, spell: Spelling | None = None) -> str:
    return " ".join((title(lang, finding) + ".", *_details(lang, finding, spell)))


def whereabouts(lang: Language, finding: Finding) -> str:
    parts = (
        lang.say("line %(n)s", n=finding.line),
        finding.table and lang.say("table %(name)s", name=finding.table),
        finding.round and lang.say("round %(name)s", name=finding.round),
        finding.dealer,
        finding.time,
    )
    return sentence(lang, ", ".join(filter(None, parts)))


def entry(lang: Language, book: Rulebook, finding: Finding) -> Iterator[str]:
    """A finding's lines for a terminal, with nothing from the log that could steer one."""
    clause = book.clauses.get(finding.clause)
    cited = f"{finding.clause}: {clause.title[lang.code]}" if clause else finding.clause
    lines = (
        f"{whereabouts(lang, finding)}: {title(lang, finding)}  [{cited}]",
        *(f"  {each}" for each in _details(lang, finding)),
        *(f"  * {line.text[lang.code]}" for line in book.lines_on(finding.rests_on)),
    )
    return map(printable, lines)


def summary(lang: Language, totals: Totals) -> str:
    told = lang.say(
        "Rounds: %(rounds)s. Findings: %(findings)s. Advice: %(advice)s.",
        rounds=totals.rounds,
        findings=totals.findings,
        advice=totals.advice,
    )
    if totals.lost:
        told += " " + lang.say("Rounds with rows missing: %(n)s.", n=totals.lost)
    if totals.overpaid or totals.underpaid:
        told += " " + lang.say(
            "Overpaid: %(over)s. Underpaid: %(under)s.",
            over=totals.overpaid,
            under=totals.underpaid,
        )
    return told

"""What `trainer audit` prints. It waits in temporary files, so a bad last row prints nothing."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import IO

from trainer.audit.auditor import audit
from trainer.audit.findings import Finding, Totals
from trainer.audit.rows import rows_for
from trainer.files.faults import fault
from trainer.files.logs import read_log
from trainer.files.rulebooks import HOUSES, read_rulebook, shipped
from trainer.game import events as ev
from trainer.game.money import exact
from trainer.game.rulebook import Rulebook
from trainer.words import findings as words
from trainer.words.language import Language, later

_IN_MEMORY = 1 << 20
_WITHOUT_A_ROW: dict[type[ev.Event], str] = {
    ev.Ask: "ask",
    ev.Stop: "stop",
    ev.Clear: "clear",
    ev.OfferInsurance: "offer",
}


def _rulebook(name: str) -> Rulebook:
    if name.strip().lower() in HOUSES:
        return shipped(name.strip().lower())
    if len(name) < 256 and Path(name).is_file():
        return read_rulebook(Path(name))
    message = later("This is neither a house (%(houses)s) nor a rulebook file.")
    raise fault(Path(name), None, message, houses=", ".join(HOUSES))


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        source = path.open("rb")
    except OSError as error:
        raise fault(path, None, later("Cannot be read: %(why)s."), why=error.strerror) from error
    with source:
        if not source.seekable():
            raise fault(path, None, later("The log must be a file, and not a pipe."))
        yield source


def _terse(event: ev.Event | None) -> str:
    """In the words of a log, such as `pay 37.50` or `deal Kd to 3`."""
    if event is None:
        return "nothing"
    if isinstance(event, ev.Burn):
        return f"burn {event.count}"
    for row in rows_for(event)[:1]:
        if isinstance(event, ev.Deal):
            card = f" {row.card}" if row.card else ""
            return f"{row.action}{card} to {row.seat or 'bank'}"
        if row.amount is not None:
            is_money = isinstance(getattr(event, "amount", None), type(row.amount))
            return f"{row.action} {exact(row.amount) if is_money else row.amount}"
        return row.action
    return _WITHOUT_A_ROW[type(event)]


def as_json(lang: Language, finding: Finding) -> dict[str, object]:
    refused = finding.due is None and isinstance(finding.done, ev.Request)
    return {
        "line": finding.line,
        "round": finding.round,
        "code": finding.code,
        "clause": finding.clause,
        "expected": "refuse" if refused else _terse(finding.due),
        "observed": _terse(finding.done),
        "cost": exact(finding.cost),
        "assumed": finding.assumed,
        "rests_on": finding.rests_on,
        "table": finding.table,
        "dealer": finding.dealer,
        "time": finding.time,
        "seat": "bank" if finding.seat == ev.BANK else finding.seat,
        "put_right": finding.put_right,
        "may_be_a_gap": finding.may_be_a_gap,
        "text": words.in_full(lang, finding),
    }


def audit_file(path: Path, rules: str, lang: Language, in_json: bool, out: IO[str]) -> int:
    """Returns how many findings are more than advice."""
    book, totals = _rulebook(rules), Totals()
    with (
        _opened(path) as source,
        SpooledTemporaryFile(_IN_MEMORY, "w+", encoding="utf-8") as firm,
        SpooledTemporaryFile(_IN_MEMORY, "w+", encoding="utf-8") as advice,
    ):
        comma = ""
        for finished in audit(read_log(path, source), book):
            totals.add(finished)
            for finding in finished.findings:
                if in_json:
                    firm.write(comma + json.dumps(as_json(lang, finding)))
                    comma = ", "
                else:
                    entry = "\n".join(words.entry(lang, book, finding))
                    (advice if finding.assumed else firm).write(f"\n{entry}\n")
        firm.seek(0)
        advice.seek(0)
        if in_json:
            out.write(f'{{"rounds": {totals.rounds}, "findings": [')
            copyfileobj(firm, out)
            out.write("]}\n")
        else:
            house = lang.say("%(house)s, version %(n)s", house=book.name[lang.code], n=book.version)
            out.write(f"{path}\n{house}\n")
            copyfileobj(firm, out)
            if totals.advice:
                out.write(f"\n== {lang.say(words.ADVICE)}\n")
                copyfileobj(advice, out)
            out.write(f"\n{words.summary(lang, totals)}\n")
    return totals.findings + totals.lost

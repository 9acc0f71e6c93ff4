"""Audit a stream of rows, and sum it up by dealer."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from msgspec.structs import replace

from trainer.audit.auditor import audit
from trainer.audit.findings import Finding, Kind, Round, seconds_between
from trainer.audit.rows import PRACTICE_TABLE, Row
from trainer.files.audited.summary import RELIEF, Entry, Share, Summary, packed
from trainer.files.faults import fault
from trainer.game.rulebook import Rulebook
from trainer.questions.folding import plain
from trainer.words.language import later

MOST_MISTAKES, MOST_OTHERS, MOST_DEALERS, MOST_ROWS_KEPT = 2_000, 500, 500, 300
BREAK_SECONDS = 600
_folded = lru_cache(maxsize=4096)(plain)


class _Reader:
    """Passes rows on, keeping those of each table's round and a digest of them all."""

    def __init__(self) -> None:
        self.digest = sha256()
        self._rows: defaultdict[str, list[Row]] = defaultdict(list)

    def read(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            self.digest.update(_essence(row, row.dealer).encode())
            yield row
            # Only now, since it may be the row that ends the round before.
            if len(kept := self._rows[row.table]) < MOST_ROWS_KEPT:
                kept.append(row)

    def take(self, table: str) -> list[Row]:
        return self._rows.pop(table, [])


def _with_reliefs(rows: Iterable[Row]) -> Iterator[Row]:
    """What follows a change to a dealer who is not named is not the last one's dealing."""
    begun = set[str]()
    for row in rows:
        if row.action == "deal":
            begun.add(row.table)
        relieved = row.action == "change-dealer" and not row.dealer and row.table in begun
        yield replace(row, dealer=f"{RELIEF}{row.line}") if relieved else row


def _fingerprint(rows: list[Row]) -> int:
    """Whoever is said to have dealt it. It fits a signed 64-bit column."""
    essence = "".join(_essence(row, "") for row in rows)
    return int.from_bytes(sha256(essence.encode()).digest()[:8], signed=True)


def _essence(row: Row, dealer: str) -> str:
    """Without what saving it again may change: case, decimals, a date's form, the seconds."""
    names = map(_folded, (row.round, row.table, dealer, row.who or ""))
    amount = "" if row.amount is None else f"{row.amount:.2f}"
    step = f"{row.action} {row.seat} {row.hand} {row.wager} {row.card} {amount} {row.time[-8:-3]}"
    return "\t".join((step, *names)) + "\n"


def _entry(finding: Finding, rows: list[Row]) -> Entry:
    """The dealer's name is left out, so that there is one place to erase it from."""
    return Entry(
        *(finding.kind, finding.clause.value, finding.round, finding.code.value, finding.line),
        table_name=finding.table,
        seat=finding.seat,
        cost_cents=round(finding.cost * 100),
        detail=packed(replace(finding, dealer="")),
        round_rows=packed([replace(row, dealer="") for row in rows]),
    )


def _time(share: Share, dealt: Round, following: Round | None) -> None:
    """From its start to the next one's or, before a break, to its own last row."""
    seconds = seconds_between(dealt.first_time, following.first_time) if following else None
    if seconds is None or seconds > BREAK_SECONDS:
        seconds = dealt.seconds or None
    if seconds is not None and seconds <= BREAK_SECONDS:
        share.timed_rounds += 1
        share.seconds += seconds


def summarise(path: Path, rows: Iterable[Row], book: Rulebook) -> Summary:
    """`path` only names the log in faults."""
    reader, counts = _Reader(), Counter[Kind]()
    shares: defaultdict[str, Share] = defaultdict(Share)
    latest: dict[str, Round] = {}
    fingerprints = set[int]()
    for done in audit(_with_reliefs(reader.read(rows)), book, scenes=True):
        its_rows = reader.take(done.table)
        if done.dealt:
            shares[done.dealer].rounds += 1
            fingerprints.add(_fingerprint(its_rows))
            if before := latest.get(done.table):
                _time(shares[before.dealer], before, done)
            latest[done.table] = replace(done, findings=())
        for finding in done.findings:
            share, kind = shares[finding.dealer], finding.kind
            counts[kind] += 1
            share.advice += kind == "advice"
            share.gaps += kind == "gap"
            if kind == "mistake" or counts[kind] <= MOST_OTHERS:
                share.entries.append(_entry(finding, its_rows))
        if counts["mistake"] > MOST_MISTAKES:
            message = later(
                "There are over %(n)s findings by here. Check that the house is the right one, "
                "and then split the file or use `trainer audit`."
            )
            raise fault(path, done.last_line, message, n=MOST_MISTAKES)
        if len(shares) > MOST_DEALERS:
            message = later("There are over %(n)s dealers. Split the file.")
            raise fault(path, done.last_line, message, n=MOST_DEALERS)
    if not latest:
        raise fault(path, None, later("The log has no rounds, so nothing was checked."))
    for last in latest.values():
        _time(shares[last.dealer], last, None)
    practice = plain(PRACTICE_TABLE) in map(plain, latest)
    return Summary(dict(shares), reader.digest.hexdigest(), fingerprints, practice)

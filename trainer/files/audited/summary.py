"""What is kept of an audit."""

import zlib

import msgspec
from msgspec import Struct, field

from trainer.audit.findings import Finding, Kind
from trainer.audit.rows import Row

RELIEF = "↳"  # with a line's number, it stands for an unnamed dealer who took over there


class Entry(Struct, frozen=True):
    """One finding. A fault that an observer only noted has no code, line, detail or rows."""

    kind: Kind
    clause: str
    round: str
    code: str | None = None
    line: int | None = None
    table_name: str = ""
    seat: int | None = None
    cost_cents: int = 0
    note: str = ""
    detail: bytes = b""
    round_rows: bytes = b""


class Share(Struct):
    """What one name in the log dealt."""

    rounds: int = 0
    timed_rounds: int = 0
    seconds: int = 0
    advice: int = 0  # counted in full, though only the first are among the entries
    gaps: int = 0
    entries: list[Entry] = field(default_factory=list)


class Summary(Struct, frozen=True):
    shares: dict[str, Share]
    digest: str | None = None
    fingerprints: set[int] = field(default_factory=set)  # of its rounds
    practice: bool = False  # some of them were dealt on the practice table


def packed(value: Finding | list[Row]) -> bytes:
    return zlib.compress(msgspec.json.encode(value))


def finding_in(detail: bytes) -> Finding | None:
    return msgspec.json.decode(zlib.decompress(detail), type=Finding) if detail else None


def rows_in(stored: bytes) -> list[Row]:
    return msgspec.json.decode(zlib.decompress(stored), type=list[Row]) if stored else []

"""Table logs as CSV or XLSX: read as a stream of rows, and written in the same form."""

from collections.abc import Iterable, Iterator
from functools import partial
from operator import itemgetter
from pathlib import Path
from typing import IO, Any

from msgspec.structs import astuple, replace

from trainer.audit.rows import BY_STAFF, Row
from trainer.files import log_words as words
from trainer.files.faults import fault
from trainer.files.log_cells import LONGEST_NOTE, BadCellError, name_in, step_in, time_in
from trainer.files.tables import Format, Table, TableLimits, read_table, write_table
from trainer.game.events import BANK
from trainer.questions.folding import plain
from trainer.words.language import Language, later

LOG_LIMITS = TableLimits(size=2 << 30, rows=20_000_000, unzipped=1 << 30, cells=20_000_000)
MOST_TABLES = 1_000
_STEP = ("action", "seat", "hand", "who", "wager", "card", "amount")
_REMEMBERED = 20_000
# A fault quotes the first two, so one is in each language.
_HEADINGS = {name: (name, *others) for name, others in words.COLUMNS.items()}


class _Names(dict[str, str]):
    """`ANA` is the `Ana` of an earlier row."""

    def __init__(self) -> None:
        self._first: dict[str, str] = {}

    def __missing__(self, cell: str) -> str:
        if len(self) > _REMEMBERED:
            self.clear()
            self._first.clear()
        name = name_in(cell)
        self[cell] = name = self._first.setdefault(plain(name), name)
        return name


def read_log(path: Path, source: IO[bytes], limits: TableLimits = LOG_LIMITS) -> Iterator[Row]:
    """`path` only names the file in faults. Any row may raise a `BadFileError`, as may the end."""
    sheet = read_table(path, source, _HEADINGS, ("round", "action"), limits, amount="amount")
    return _rows(path, sheet)


def _rows(path: Path, sheet: Table) -> Iterator[Row]:
    # A column that the file lacks is read from a blank cell, put at the end of each row.
    step_cells = itemgetter(*(sheet.places.get(name, -1) for name in _STEP))
    other_cells = itemgetter(*(sheet.places.get(n, -1) for n in words.COLUMNS if n not in _STEP))
    steps: dict[tuple[str, ...], tuple[Any, ...]] = {}  # most rows have been seen before
    rounds, tables, people = _Names(), _Names(), _Names()
    table = clock = time = ""
    line, dealt = 0, False
    try:
        for line, cells in sheet.lines:
            cells.append("")
            step = steps.get(key := step_cells(cells))
            if step is None:
                row = step_in(*key)
                if row.who and row.action not in BY_STAFF:
                    row = replace(row, who=people[row.who])
                if len(steps) > _REMEMBERED:
                    steps.clear()
                step = steps[key] = astuple(row)[: len(_STEP)]
                dealt = dealt or row.action in ("bet", "absent", "deal", "deal-down")
            name, at, dealer, moment, note = other_cells(cells)
            if at:
                table = tables[at]
                if len(tables) > MOST_TABLES:
                    raise BadCellError(later("There are over %(n)s tables."), n=MOST_TABLES)
            if moment != clock:
                clock, time = moment, time_in(moment)
            yield Row(  # type: ignore[call-arg]
                *step, rounds[name], table, people[dealer], time, note[:LONGEST_NOTE], line
            )
    except BadCellError as error:
        raise fault(path, line, error.message, **error.values) from error
    if not dealt:
        raise fault(path, None, later("The log has no rounds, so nothing was checked."))


def write_log(target: IO[bytes], kind: Format, lang: Language, rows: Iterable[Row]) -> None:
    """With the headings and words of the language. With no rows, it is a template."""

    word = partial(words.word, lang)

    def cells(row: Row) -> tuple[object, ...]:
        return (
            int(row.round) if row.round.isdecimal() and len(row.round) < 10 else row.round,
            word(words.ACTIONS, row.action),
            word(words.BANK, "bank") if row.seat == BANK else row.seat,
            row.hand if row.hand > 1 else None,
            word(words.STAFF, row.who) if row.who and row.action in BY_STAFF else row.who,
            None if row.wager == "hand" else word(words.WAGERS, row.wager),
            row.card and str(row.card),
            row.amount,
            *(row.table, row.dealer, row.time, row.note),
        )

    header = [word(words.COLUMNS, name) for name in words.COLUMNS]
    write_table(target, kind, lang, header, map(cells, rows))

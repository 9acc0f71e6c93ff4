"""The rows of a CSV file, from its header on."""

import csv
from collections.abc import Generator, Iterator
from io import TextIOWrapper
from itertools import chain, islice
from pathlib import Path
from typing import IO

from trainer.files.faults import NOT_UTF8, fault
from trainer.files.tables.cells import AT_RISK
from trainer.files.tables.header import SEARCHED_ROWS, Headings
from trainer.files.tables.sizes import LONGEST_CELL, LONGEST_ROW, check_cells
from trainer.files.tables.split_amounts import SplitAmounts
from trainer.words.language import later

_SEPARATORS = ",;\t"


def _text(cell: str) -> str:
    """Without the apostrophe that the writer puts before text at risk."""
    return cell[1:] if cell[:1] == "'" and AT_RISK.match(cell) else cell


def _header(head: list[str], headings: Headings) -> tuple[int, str]:
    """The line and the separator that give the most known columns; the first, among equals."""
    stated = head[0].strip('"\r\n') if head else ""
    separators = stated[4] if stated[:4].lower() == "sep=" and stated[4:] else _SEPARATORS

    def score(place: tuple[int, str]) -> int:
        try:
            rows = csv.reader(head[place[0] :], delimiter=place[1], skipinitialspace=True)
            return headings.score(next(rows))
        except (csv.Error, ValueError):
            return 0

    places = ((index, separator) for index in range(len(head)) for separator in separators)
    return max(places, key=score, default=(0, ","))


def csv_rows(
    path: Path, source: IO[bytes], headings: Headings, amount: str | None
) -> Generator[tuple[int, list[str]], None, None]:
    text = TextIOWrapper(source, "utf-8-sig", newline=None)
    line, taken = 1, 0

    def lines() -> Iterator[str]:
        """No more for one row than it may have, be it one endless line or many within quotes."""
        nonlocal taken
        while each := text.readline(LONGEST_ROW + 1):
            if (taken := taken + len(each)) > LONGEST_ROW:
                raise fault(path, line, later("A row is over %(n)s characters."), n=LONGEST_ROW)
            yield each

    try:
        rest = lines()
        head = list(islice(rest, SEARCHED_ROWS))
        above, separator = _header(head, headings)
        # Strictly, or a quote that is never closed would swallow the rows after it.
        rows = csv.reader(
            chain(head[above:], rest), delimiter=separator, skipinitialspace=True, strict=True
        )
        line, watch = line + above, None
        for cells in rows:
            whole, taken = "".join(cells), 0
            if len(whole) > LONGEST_CELL:
                check_cells(path, line, cells)
            if " " in whole or "'" in whole or not whole.isprintable():
                cells = [_text(cell).replace("\0", " ").strip() for cell in cells]
            if watch:
                watch.note(line, cells)
            elif amount and separator == "," and line == above + 1:
                names = headings.names(cells)[:-1]  # past the last column, any row is too wide
                watch = SplitAmounts(path, cells, names.index(amount)) if amount in names else None
            yield line, cells
            line = above + rows.line_num + 1
        if watch:
            watch.check()
    except UnicodeDecodeError as error:
        raise fault(path, None, NOT_UTF8) from error
    except (csv.Error, ValueError) as error:
        message = later(
            "A quotation mark is left open or out of place, or a cell is over %(n)s characters."
        )
        raise fault(path, line, message, n=LONGEST_CELL) from error
    finally:
        if not source.closed:
            text.detach()  # or it would close the caller's file

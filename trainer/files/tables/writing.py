"""Write a table that opens properly in the reader's Excel, and in which text stays text."""

import csv
from collections.abc import Sequence
from decimal import Decimal
from io import TextIOWrapper
from itertools import chain
from typing import IO, Literal

from trainer.files.tables.cells import AT_RISK, Rows, without_zone
from trainer.words.language import Language, later

Format = Literal["csv", "xlsx"]
MIMETYPES: dict[Format, str] = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_BOOLEANS = {True: later("TRUE"), False: later("FALSE")}


def write_table(
    target: IO[bytes],
    kind: Format,
    lang: Language,
    header: Sequence[str],
    rows: Rows,
    *,
    title: str = "",
    for_typing: bool = False,
) -> None:
    """A cell is text, None, a number, a boolean, a date, or a moment in the zone to be shown.

    `title` names the sheet. `for_typing` formats its columns as text, so that what is typed into
    it later is left alone: Excel would make `3:2` a time.
    """
    if kind == "csv":
        _write_csv(target, lang, chain([header], rows))
    else:
        # Imported only now: openpyxl takes a tenth of a second.
        from trainer.files.tables.workbook_writing import write_xlsx

        write_xlsx(target, header, rows, title, for_typing)


def _csv_cell(lang: Language, value: object) -> object:
    if isinstance(value, str):
        return "'" + value if AT_RISK.match(value) else value
    if isinstance(value, bool):
        return lang.say(_BOOLEANS[value])
    if isinstance(value, Decimal | float):
        number = format(Decimal(str(value)), "f")
        number += "0" * (len(number.partition(".")[2]) == 3)  # or it reads back as thousands
        return number.replace(".", ",") if lang.code == "es" else number
    return without_zone(value)


def _write_csv(target: IO[bytes], lang: Language, rows: Rows) -> None:
    # No `sep=` line: with one, Excel overlooks the BOM and garbles the accents.
    text = TextIOWrapper(target, "utf-8-sig", newline="")
    writer = csv.writer(text, delimiter=";" if lang.code == "es" else ",")
    writer.writerows([_csv_cell(lang, value) for value in row] for row in rows)
    text.detach()

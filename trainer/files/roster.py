"""A list of trainees, as CSV or XLSX, with headings in either language."""

import re
from io import BytesIO
from pathlib import Path

from msgspec import Struct

from trainer.files.faults import Words, fault
from trainer.files.tables import Format, Row, TableLimits, read_table, write_table
from trainer.files.tables.cells import Dated, language_in
from trainer.questions.folding import normalized
from trainer.words.language import LANGUAGES, Language, later

LIMITS = TableLimits(size=4 << 20, rows=500, unzipped=10 << 20, cells=100_000)
LONGEST_NAME, LONGEST_USERNAME, LONGEST_NUMBER = 80, 40, 40
USERNAME = re.compile(rf"[\w.@+-]{{2,{LONGEST_USERNAME}}}\Z")
BAD_USERNAME = later("A username has 2 to 40 letters, digits or . _ @ + - and no spaces.")
_HEADINGS = {
    "full name": "Full name, Nombre completo, Nombre y apellido, Nombre y apellidos, "
    "Nombres y apellidos, Apellido y nombre, Apellidos y nombre, Apellidos y nombres, "
    "Employee name, Trainee name, Student name, Trainee, Aprendiz, Alumno",
    # With no column of surnames beside it, this one holds the whole name.
    "first name": "Name, Nombre, Nombres, First names, Given name, Forename, Primer nombre",
    "middle name": "Segundo nombre",
    "last name": "Last names, Surname, Surnames, Family name, Apellido, Apellidos, "
    "Primer apellido, Apellido paterno, Apellido 1, 1er apellido",
    "second last name": "Second surname, Segundo apellido, Apellido materno, Apellido 2, "
    "2º apellido, 2do apellido",
    "username": "Login, User, Usuario, Nombre de usuario",
    "staff number": "Staff no, Staff ID, Employee number, Employee no, Employee ID, Employee #, "
    "Badge number, Payroll number, Legajo, Nº de legajo, Número de legajo, Número de empleado, "
    "Nº de empleado, N° de empleado, Nº empleado, N° empleado, Nro de empleado, Nro empleado, "
    "Núm de empleado, Código de empleado, Número de funcionario, Nº de funcionario, "
    "N° de funcionario, Nro de funcionario",
    "language": "Lang, Idioma, Lengua",
}
_COLUMNS = {name: aliases.split(", ") for name, aliases in _HEADINGS.items()}
_NAME_PARTS = ("first name", "middle name", "last name", "second last name")
_INVISIBLE = re.compile("[\x00-\x1f\u200b\u200e\u200f\u2060\ufeff]")
_SURNAME_FIRST = re.compile(r"([^,]++), ?(?!(?:jr|sr|ii|iii|iv)\.?$)([^,]+)", re.IGNORECASE)
_EXCEL_ERROR = re.compile(r"#[¡¿]?[A-ZÑ/0]+[!?]?")
_TOTAL = re.compile(r"(grand )?total(s|es| general)?[\W\d]*", re.IGNORECASE)
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


class Entry(Struct, frozen=True):
    name: str
    username: str = ""
    staff_number: str = ""
    language: str = ""
    line: int = 0
    fault: Words | None = None


class Roster(Struct, frozen=True):
    entries: list[Entry]
    ignored: tuple[str, ...]  # headings


def _clean(text: str) -> str:
    return " ".join(_INVISIBLE.sub(" ", normalized("NFC", text)).split())


def folded(username: str) -> str:
    return normalized("NFKC", username).strip().casefold()


def _complaint(name: str, username: str, staff_number: str, language: str) -> str | None:
    if _EXCEL_ERROR.fullmatch(name) or not any(letter.isalpha() for letter in name):
        return later("The name is missing.")
    if len(name) > LONGEST_NAME:
        return later("A name has 80 characters at most.")
    if username and not USERNAME.match(username):
        return BAD_USERNAME
    if len(staff_number) > LONGEST_NUMBER:
        return later("A staff number has 40 characters at most.")
    if language not in ("", *LANGUAGES):
        return later("The language must be Spanish, English or left empty.")
    return None


def checked(
    name: str, username: str = "", staff_number: str = "", language: str = "", line: int = 0
) -> Entry:
    """What was typed about one person, in a form or in a row."""
    code = language_in(language) or language
    username = folded(_clean(username))
    fields = _clean(name), username, _clean(staff_number), code
    complaint = _complaint(*fields)
    return Entry(*fields, line, (complaint, {}) if complaint else None)


def _name_in(row: Row) -> str:
    parts = [_clean(part) for part in map(row.text, _NAME_PARTS) if part]
    name = _clean(row.text("full name")) or " ".join(parts if row.text("first name") else ())
    turned = _SURNAME_FIRST.fullmatch(name)
    return f"{turned[2]} {turned[1].rstrip()}" if turned else name


def _entry(row: Row) -> Entry:
    name, number = _name_in(row), row.text("staff number")
    if isinstance(number, Dated) or _ROUNDED.fullmatch(number):
        message = later(
            "Excel has changed this staff number. Format its column as text, and type it again."
        )
        return Entry(name, staff_number=number, line=row.line, fault=(message, {}))
    # A dash or an error stands for no number, and must not make two people one.
    known = any(each.isalnum() for each in number) and not _EXCEL_ERROR.fullmatch(number)
    return checked(name, row.text("username"), number * known, row.text("language"), row.line)


def read_roster(path: Path, content: bytes) -> Roster:
    required = [("first name", "full name")]
    table = read_table(path, BytesIO(content), _COLUMNS, required, LIMITS)
    rows = (row for row in table.rows if any(row.cells.values()))
    entries = [_entry(row) for row in rows if not any(map(_TOTAL.fullmatch, row.cells.values()))]
    if not entries:
        raise fault(path, None, later("There is nobody under the headings."))
    return Roster(entries, table.ignored)


def template(lang: Language, kind: Format) -> bytes:
    headings = later("Full name"), later("Username"), later("Staff number"), later("Language")
    target, header = BytesIO(), [lang.say(each) for each in headings]
    write_table(target, kind, lang, header, [], title=lang.say("Trainees"), for_typing=True)
    return target.getvalue()

"""Files of written questions: GIFT, Aiken, CSV and XLSX."""

import re
from io import BytesIO, TextIOWrapper
from pathlib import Path

from trainer.files.faults import NOT_UTF8, TOO_LARGE, fault
from trainer.files.questions.aiken import KEY_LINE, read_aiken
from trainer.files.questions.gift import read_gift
from trainer.files.questions.reading import Reading
from trainer.files.questions.sheet import read_sheet
from trainer.files.tables import TableLimits
from trainer.files.tables.reading import is_workbook
from trainer.words.language import later

MAX_FILE_BYTES = TableLimits().size
_GIFT_ANSWERS = re.compile(r"\{\s*(?:[=~#>}]|(?:T|F|TRUE|FALSE)\s*[#}])", re.IGNORECASE)
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # around text copied from a page or a chat


def read_questions(path: Path, content: bytes, language: str) -> Reading:
    """`path` only names the file. `language` is that of the questions which state none."""
    if len(content) > MAX_FILE_BYTES:
        raise fault(path, None, TOO_LARGE, n=MAX_FILE_BYTES >> 20)
    if is_workbook(content) or path.suffix.lower() in (".csv", ".tsv", ".xlsx"):
        reading = read_sheet(path, content, language)
    else:
        reading = _read_text(path, content, language)
    if not reading.found and not reading.problems:
        raise fault(path, None, later("There are no questions in it."))
    return reading


def _read_text(path: Path, content: bytes, language: str) -> Reading:
    """GIFT, Aiken and a table of tabs are all saved as .txt."""
    try:
        text = TextIOWrapper(BytesIO(content), "utf-8-sig").read()
    except UnicodeDecodeError as error:
        raise fault(path, None, NOT_UTF8) from error
    text = _FENCE.sub("", text)
    keys, answers = (sum(1 for _ in each.finditer(text)) for each in (KEY_LINE, _GIFT_ANSWERS))
    if keys > answers:
        return read_aiken(path, text, language)
    if "{" in text or not text.strip():
        return read_gift(path, text, language)
    if "\t" in text:
        return read_sheet(path, content, language)
    message = later(
        "This is not GIFT (answers between { and }), Aiken (a line such as ANSWER: B), "
        "or a CSV or XLSX file."
    )
    raise fault(path, None, message)

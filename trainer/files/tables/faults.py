"""A fault that names its file and line."""

from pathlib import Path

from trainer.files.toml import BadFileError, Words
from trainer.words.language import later

NOT_XLSX = later(
    "This cannot be read as an XLSX workbook. Open it, and save it as XLSX with no password."
)


def fault(path: Path, line: int | None, message: str, /, **values: object) -> BadFileError:
    place: Words = later("line %(n)s"), {"n": line}
    return BadFileError(path, (place,) if line else (), (message, values))

"""A fault that names its file and line."""

from pathlib import Path

from trainer.files.toml import BadFileError, Words
from trainer.words.language import later


def fault(path: Path, line: int | None, message: str, /, **values: object) -> BadFileError:
    place: Words = later("line %(n)s"), {"n": line}
    return BadFileError(path, (place,) if line else (), (message, values))

"""What is wrong with a file: its name, the place in it, and the cause."""

from pathlib import Path

from trainer.game.rulings import Note
from trainer.words.language import Language, later
from trainer.words.reasons import REASONS

Words = tuple[str, dict[str, object]]  # a message, still untranslated, and its values
TOO_LARGE = later("The file is over %(n)s MB. Split it.")
NOT_UTF8 = later(
    "The encoding of this file is not UTF-8, so its accents cannot be trusted. In Excel, save it "
    "as XLSX or as “CSV UTF-8”; in a text editor, choose UTF-8 under Save As."
)
NOT_XLSX = later(
    "This cannot be read as an XLSX workbook. Open it, and save it as XLSX with no password."
)


class BadFileError(Exception):
    def __init__(self, path: Path, place: tuple[Words, ...], cause: Words) -> None:
        super().__init__(path, place, cause)
        self.path, self.place, self.cause = path, place, cause

    def explain(self, lang: Language) -> str:
        place = ", ".join(lang.say(message, **values) for message, values in self.place)
        cause = lang.say(self.cause[0], **self.cause[1])
        return ": ".join(filter(None, (str(self.path), place, cause)))


def words_of(note: Note) -> Words:
    return REASONS[note.code], note.values


def fault(path: Path, line: int | None, message: str, /, **values: object) -> BadFileError:
    place: Words = later("line %(n)s"), {"n": line}
    return BadFileError(path, (place,) if line else (), (message, values))

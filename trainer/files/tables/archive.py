"""A workbook's zip, which gives openpyxl only as much as it can read in bounded memory and time."""

from io import RawIOBase
from typing import IO, Any
from xml.parsers.expat import ParserCreate
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from trainer.words.language import later

MOST_PARTS = 2_000
MOST_HELD = 600_000  # tags and attributes of styles, names and the like, or of one row
LARGEST_HELD = 8 << 20  # bytes of those
MOST_TEXTS = 1_000_000
LAST_ROW = 1_048_576
_CHUNK = 1 << 16
_ENTRY = b"PK\x01\x02"
_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_ROW, _TEXT = f"{_MAIN} row", f"{_MAIN} si"
_CLUTTERED = later(
    "The workbook's formatting, or one of its rows, is over %(n)s XML items or %(mb)s MB. "
    "Paste the values into a new workbook, or save it as CSV."
)


class OversizedError(Exception):
    def __init__(self, message: str, /, **values: object) -> None:
        self.message, self.values = message, values


def _cluttered() -> OversizedError:
    return OversizedError(_CLUTTERED, n=MOST_HELD, mb=LARGEST_HELD >> 20)


def _too_many_cells(most: int) -> OversizedError:
    message = later(
        "The workbook has over %(n)s cells or texts, counting empty cells with a format. "
        "Paste the values into a new workbook, or save it as CSV."
    )
    return OversizedError(message, n=most)


def _count_parts(source: IO[bytes]) -> None:
    """ZipFile lists every entry as it opens, however many the zip says that it has."""
    source.seek(0)
    parts = 0
    while chunk := source.read(_CHUNK):
        if (parts := parts + chunk.count(_ENTRY)) > MOST_PARTS:
            message = later("The workbook has over %(n)s parts. Save the sheet as CSV.")
            raise OversizedError(message, n=MOST_PARTS)


class Archive(ZipFile):
    """openpyxl streams the sheets and the shared texts, and holds every other part whole."""

    # A sheet may be read for its size and then for its rows, and a cell is up to three tags.
    _PASSES, _TAGS_A_CELL = 2, 3

    def __init__(self, source: IO[bytes], most_unzipped: int, most_cells: int) -> None:
        self.fp = None  # for `__del__`, if it gets no further
        _count_parts(source)
        super().__init__(source)
        self._most_unzipped, self._most_cells = most_unzipped, most_cells
        self._bytes = self._tags = self._held = self._held_bytes = 0
        if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in self.infolist()):
            raise BadZipFile  # no spreadsheet writes the others, which unzip with no bound
        self.spend(self._PASSES * sum(part.file_size for part in self.infolist()), 0)
        self._bytes = 0

    def spend(self, size: int, tags: int) -> None:
        """Counted as it is read, since many sheets may name one part."""
        self._bytes += size
        self._tags += tags
        if self._bytes > self._PASSES * self._most_unzipped:
            message = later("Unzipped, the workbook is over %(n)s MB. Split it, or save it as CSV.")
            raise OversizedError(message, n=self._most_unzipped >> 20)
        if self._tags > self._PASSES * self._TAGS_A_CELL * self._most_cells:
            raise _too_many_cells(self._most_cells)

    def read(self, name: Any, pwd: bytes | None = None) -> bytes:
        # With no size, ZipFile would unzip a gigabyte before seeing that the header lied.
        with super().open(name) as part:
            content = part.read(LARGEST_HELD + 1)
        self._held += content.count(b"<") + content.count(b"=")
        self._held_bytes += len(content)
        if self._held > MOST_HELD or self._held_bytes > LARGEST_HELD:
            raise _cluttered()
        return content

    def open(self, name: Any, *mode: Any, **options: Any) -> Any:
        return _Streamed(self, super().open(name))


class _Streamed(RawIOBase):
    """Counts what its reader holds: all but the insides of the rows and texts that have ended."""

    def __init__(self, archive: Archive, part: IO[bytes]) -> None:
        self._archive, self._part = archive, part
        self._tags = self._held = self._held_outside = self._bytes_held = 0
        self._ended = {_ROW: 0, _TEXT: 0}
        self._parser = ParserCreate(namespace_separator=" ")
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.StartDoctypeDeclHandler = self._refuse

    def _refuse(self, *declared: object) -> None:
        raise BadZipFile

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if name in self._ended:
            self._held_outside = self._held
        self._tags += 1
        self._held += 1 + len(attributes)

    def _end(self, name: str) -> None:
        if name in self._ended:
            self._ended[name] += 1
            self._held, self._bytes_held = self._held_outside, 0

    def readinto(self, buffer: Any) -> int:
        chunk = self._part.read(len(buffer))
        self._tags, self._bytes_held = 0, self._bytes_held + len(chunk)
        self._parser.Parse(chunk)
        self._archive.spend(len(chunk), self._tags)
        if self._held > MOST_HELD or self._bytes_held > LARGEST_HELD:
            raise _cluttered()
        if self._ended[_TEXT] > MOST_TEXTS or self._ended[_ROW] > LAST_ROW:
            raise _too_many_cells(MOST_TEXTS)
        buffer[: len(chunk)] = chunk
        return len(chunk)

    def close(self) -> None:
        self._part.close()
        super().close()

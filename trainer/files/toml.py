"""Read a TOML file section by section, so that every fault names its file, place and cause."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterator
from decimal import Decimal
from difflib import get_close_matches
from io import BytesIO, TextIOWrapper
from pathlib import Path
from textwrap import shorten
from typing import Any, TypeVar, cast

import msgspec

from trainer.files.faults import BadFileError, Words
from trainer.game.money import exact
from trainer.words.amounts import read_amount
from trainer.words.language import later

MAX_FILE_BYTES = 256 * 1024
MAX_AMOUNT = Decimal(10**10)
DEEPEST, MOST_DIGITS = 16, 100
# tomllib takes time and memory by the square of a dotted key's length.
_DEEP_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{4 * DEEPEST}}}"""
)
T = TypeVar("T")
_REQUIRED: Any = object()


def spelled(value: object) -> str:
    """The value as TOML writes it, cut short."""
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(spelled, value[:8])) + ", ..." * (len(value) > 8) + "]"
    if isinstance(value, str | bool):
        return msgspec.json.encode(value[:40] if isinstance(value, str) else value).decode()
    return "{...}" if isinstance(value, dict) else str(value)[:40]


def as_written(value: object) -> object:
    """An amount as a person would write it: 25, or 37.50. Anything else is left as it is."""
    if isinstance(value, Decimal):
        return Decimal(exact(value)) if value % 1 else int(value)
    return value


def _within_bounds(value: Any, depth: int = 0) -> Any:
    """With a space for each NUL, which PostgreSQL cannot hold."""
    if depth > DEEPEST:
        raise RecursionError
    match value:
        case dict():
            return {key: _within_bounds(each, depth + 1) for key, each in value.items()}
        case list():
            return [_within_bounds(each, depth + 1) for each in value]
        case str():
            return value.replace("\0", " ")
        case int() if abs(value) >= 10**MOST_DIGITS:
            raise OverflowError
        case Decimal() if not -MOST_DIGITS < value.adjusted() < MOST_DIGITS:
            raise OverflowError
    return value


class Section:
    """A TOML table. Keys may be in any letter case."""

    def __init__(self, path: Path, place: tuple[Words, ...], content: dict[str, object]) -> None:
        self.path, self.place = path, place
        self._content: dict[str, object] = {}
        for key, value in content.items():
            if key.lower() in self._content:
                raise self.fault(later("`%(key)s` is given twice."), key=key[:40])
            self._content[key.lower()] = value

    @classmethod
    def of_file(cls, path: Path) -> "Section":
        try:
            with path.open("rb") as file:
                return cls.of_bytes(path, file.read(MAX_FILE_BYTES + 1))
        except OSError as error:
            cause: Words = later("Cannot be read: %(why)s."), {"why": error.strerror}
            raise BadFileError(path, (), cause) from error

    @classmethod
    def of_bytes(cls, path: Path, content: bytes) -> "Section":
        """`path` only names the file in faults."""
        whole = cls(path, (), {})
        if len(content) > MAX_FILE_BYTES:
            raise whole.fault(later("The file is over %(n)s KB."), n=MAX_FILE_BYTES // 1024)
        try:
            text = TextIOWrapper(BytesIO(content), "utf-8-sig").read()
            if _DEEP_KEY.search(text):
                raise RecursionError
            return cls(path, (), _within_bounds(tomllib.loads(text, parse_float=Decimal)))
        except UnicodeDecodeError as error:
            raise whole.fault(later("This is not UTF-8 text. Save it as UTF-8.")) from error
        except tomllib.TOMLDecodeError as error:
            why = shorten(str(error), 200)
            raise whole.fault(later("This is not valid TOML: %(why)s."), why=why) from error
        except RecursionError as error:
            message = later("Its tables and lists are nested over %(n)s deep.")
            raise whole.fault(message, n=DEEPEST) from error
        except (ValueError, ArithmeticError) as error:
            raise whole.fault(later("A number has over %(n)s digits."), n=MOST_DIGITS) from error

    def __contains__(self, key: str) -> bool:
        return key in self._content

    def __iter__(self) -> Iterator[str]:
        return iter(self._content)

    def fault(self, message: str, /, **values: object) -> BadFileError:
        return BadFileError(self.path, self.place, (message, values))

    def unfit(self, message: str, key: str, /, **values: object) -> BadFileError:
        return self.fault(message, key=key, value=spelled(self._content[key]), **values)

    def allow_only(self, known: Collection[str]) -> None:
        for key in self._content:
            if key in known:
                continue
            if near := get_close_matches(key[:40], known, 1):
                message = later("Unknown key `%(key)s`. Did you mean `%(near)s`?")
                raise self.fault(message, key=key[:40], near=near[0])
            message = later("Unknown key `%(key)s`. The keys here are: %(known)s.")
            raise self.fault(message, key=key[:40], known=", ".join(known))

    def raw(self, key: str) -> object:
        if key not in self._content:
            raise self.fault(later("`%(key)s` is missing."), key=key)
        return self._content[key]

    def get(self, key: str, kind: type[T], complaint: str, default: T = _REQUIRED) -> T:
        if key not in self._content and default is not _REQUIRED:
            return default
        try:
            return msgspec.convert(self.raw(key), kind)
        except msgspec.ValidationError as error:
            raise self.unfit(complaint, key) from error

    def text(self, key: str, default: str = _REQUIRED) -> str:
        return self.get(
            key, str, later("`%(key)s` must be text in quotes, not %(value)s."), default
        )

    def flag(self, key: str, default: bool = False) -> bool:
        return self.get(
            key, bool, later("`%(key)s` must be true or false, not %(value)s."), default
        )

    def whole(self, key: str) -> int:
        return self.get(key, int, later("`%(key)s` must be a whole number, not %(value)s."))

    def wholes(self, key: str, default: list[int] = _REQUIRED) -> list[int]:
        complaint = later("`%(key)s` must be a list of whole numbers, not %(value)s.")
        return self.get(key, list[int], complaint, default)

    def words(self, key: str) -> list[str]:
        """Text that is split at spaces, commas or semicolons, or a list of such texts."""
        complaint = later("`%(key)s` must be text in quotes, not %(value)s.")
        given = self.get(key, cast(type[str | list[str]], str | list[str]), complaint, "")
        text = given if isinstance(given, str) else " ".join(given)
        return text.replace(",", " ").replace(";", " ").split()

    def amount(self, key: str, *, zero: bool = False) -> Decimal:
        return self.as_amount(key, self.raw(key), zero=zero)

    def optional_amount(self, key: str) -> Decimal | None:
        return self.amount(key, zero=True) if key in self else None

    def as_amount(self, key: str, given: object, *, zero: bool = False) -> Decimal:
        amount = read_amount(given) if isinstance(given, str) else given
        if type(amount) is int and abs(amount) <= MAX_AMOUNT:
            amount = Decimal(amount)
        if not isinstance(amount, Decimal) or not amount.is_finite():
            message = later("`%(key)s` must be an amount such as 25 or 37.50, not %(value)s.")
        elif not 0 <= amount <= MAX_AMOUNT or not (amount or zero):
            message = later("`%(key)s` must be above 0 and at most %(most)s, not %(value)s.")
        elif int(amount.as_tuple().exponent) < -2:
            # `5.000` is five to TOML, and five thousand to whoever typed it.
            message = later(
                "`%(key)s` has more than two decimals: %(value)s. "
                "Write thousands with no separator, as in 5000."
            )
        else:
            return amount
        raise self.fault(message, key=key, value=spelled(given), most=MAX_AMOUNT)

    def section(self, key: str) -> "Section":
        complaint = later("`%(key)s` must be a table, not %(value)s.")
        content = self.get(key, dict[str, object], complaint, {})
        return Section(self.path, (*self.place, (later("in `%(key)s`"), {"key": key})), content)

    def sections(self, key: str, name: Callable[[int, "Section"], Words]) -> Iterator["Section"]:
        """A list of tables; `name` gives each one's place from its number and content."""
        complaint = later("`%(key)s` must be a list of tables, not %(value)s.")
        for number, content in enumerate(self.get(key, list[dict[str, object]], complaint, []), 1):
            section = Section(self.path, self.place, content)
            section.place += (name(number, section),)
            yield section

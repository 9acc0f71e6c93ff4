"""Use cases, one transaction each."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, tzinfo
from pathlib import Path
from threading import local
from zoneinfo import ZoneInfo

from babel.localtime import LOCALTZ
from msgspec import Struct
from sqlalchemy import Connection

from trainer.files.rulebooks import DEFAULT_HOUSE, HOUSES, shipped
from trainer.game.rulebook import Rulebook
from trainer.store import houses, rulebooks
from trainer.store.database.opening import open_database
from trainer.store.houses import Casino
from trainer.store.people import Person
from trainer.store.rulebooks import Version
from trainer.words.language import Language


class NotFoundError(Exception):
    """It does not exist, or is not this person's to see."""


class RefusedError(Exception):
    """Nothing was changed. The argument is a message for the person, not yet translated."""

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(message)
        self.values = values

    def explain(self, lang: Language) -> str:
        return lang.say(str(self), **self.values)


class _Shelf(Struct, frozen=True):
    """The houses as they all stood at one moment."""

    casino: Casino
    books: dict[str, Rulebook]
    version_ids: dict[str, int]


class _Hold(local):
    held = False
    shelf: _Shelf | None = None


class School:
    """What every use case needs: the database, the clock and the houses' rulebooks."""

    def __init__(
        self,
        folder: Path,
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
        url: str | None = None,
    ) -> None:
        """The data is in the PostgreSQL database at `url` or, with none, in the folder."""
        self.db, self.now = open_database(folder, url), now
        with self.db.writing() as db:
            self._shipped = {house: rulebooks.keep(db, shipped(house)) for house in HOUSES}
        self._versions = {each: shipped(house) for house, each in self._shipped.items()}
        self._latest: _Shelf | None = None
        self._hold = _Hold()

    def hold_houses(self, held: bool = True) -> None:
        """While held, this thread sees the houses as they are when it first looks.

        So a request gets a book and its version id from one version, for one query in all.
        """
        self._hold.held, self._hold.shelf = held, None

    @contextmanager
    def changing_houses(self) -> Iterator[Connection]:
        """A transaction whose changes every process follows."""
        with self.db.writing() as db:
            yield db
            houses.count_a_change(db)
        self._hold.shelf = None

    @property
    def _shelf(self) -> _Shelf:
        if self._hold.shelf:
            return self._hold.shelf
        shelf = self._latest
        # Only reads, so it never waits for a writer, this thread included.
        with self.db.reading() as db:
            if shelf is None or shelf.casino.changes != houses.changes(db):
                casino, own = houses.casino(db), houses.published(db)
                ids = own | {
                    house: each for house, each in self._shipped.items() if house not in own
                }
                books = {house: self._loaded(db, each) for house, each in ids.items()}
                shelf = self._latest = _Shelf(casino, books, ids)
        if self._hold.held:
            self._hold.shelf = shelf
        return shelf

    @property
    def casino(self) -> Casino:
        return self._shelf.casino

    @property
    def books(self) -> dict[str, Rulebook]:
        """Each house's current version: the casino's own, then the shipped ones."""
        return self._shelf.books

    @property
    def version_ids(self) -> dict[str, int]:
        return self._shelf.version_ids

    @property
    def default_house(self) -> str:
        return self.casino.default_house or DEFAULT_HOUSE

    @property
    def zone(self) -> tzinfo:
        name = self.casino.zone
        return ZoneInfo(name) if name else LOCALTZ

    def local_now(self) -> datetime:
        return self.now().astimezone(self.zone)

    def book(self, house: str) -> Rulebook:
        if (book := self.books.get(house)) is None:
            raise NotFoundError(house)
        return book

    def books_for(self, person: Person) -> dict[str, Rulebook]:
        """The houses that the person may choose from. Staff have the hidden ones too."""
        shelf = self._shelf
        hidden = () if person.is_staff else shelf.casino.hidden
        return {house: book for house, book in shelf.books.items() if house not in hidden}

    def book_of(self, person: Person) -> Rulebook:
        return self.books_for(person).get(person.house or "") or self.book(self.default_house)

    def version(self, version_id: int) -> Rulebook:
        """The rulebook as it stood when a sitting began."""
        if version_id in self._versions:
            return self._versions[version_id]
        with self.db.reading() as db:
            return self._loaded(db, version_id)

    def versions(self) -> list[Version]:
        """Every stored version, by house, each house's newest first."""
        with self.db.reading() as db:
            books = {each: self._loaded(db, each) for each in rulebooks.ids(db)}
        return [Version(each, book.id, book.version, book.name) for each, book in books.items()]

    def _loaded(self, db: Connection, version_id: int) -> Rulebook:
        if (book := self._versions.get(version_id) or rulebooks.load(db, version_id)) is None:
            raise NotFoundError(version_id)
        self._versions[version_id] = book
        return book

"""Use cases, one transaction each."""

from collections.abc import Callable
from datetime import UTC, datetime, tzinfo
from pathlib import Path

from babel.localtime import LOCALTZ

from trainer.files.rulebooks import DEFAULT_HOUSE, HOUSES, shipped
from trainer.game.rulebook import Rulebook
from trainer.store import rulebooks
from trainer.store.database import Database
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


class School:
    """What every use case needs: the database, the clock and the houses' rulebooks."""

    def __init__(
        self, folder: Path, now: Callable[[], datetime] = lambda: datetime.now(UTC)
    ) -> None:
        self.db, self.now = Database(folder / "trainer.db"), now
        self.books = {house: shipped(house) for house in HOUSES}
        with self.db.writing() as db:
            self.version_ids = {
                house: rulebooks.keep(db, book) for house, book in self.books.items()
            }
        self._versions: dict[int, Rulebook] = {}

    @property
    def zone(self) -> tzinfo:
        return LOCALTZ

    def local_now(self) -> datetime:
        return self.now().astimezone(self.zone)

    def book(self, house: str) -> Rulebook:
        if house not in self.books:
            raise NotFoundError(house)
        return self.books[house]

    def book_of(self, person: Person) -> Rulebook:
        return self.books.get(person.house or "") or self.books[DEFAULT_HOUSE]

    def version(self, version_id: int) -> Rulebook:
        """The rulebook as it stood when a sitting began."""
        if version_id not in self._versions:
            with self.db.reading() as db:
                self._versions[version_id] = rulebooks.load(db, version_id)
        return self._versions[version_id]

    def versions(self) -> list[Version]:
        """Every stored version, by house, each house's newest first."""
        with self.db.reading() as db:
            ids = rulebooks.ids(db)
        books = zip(ids, map(self.version, ids), strict=True)
        return [Version(each, book.id, book.version, book.name) for each, book in books]

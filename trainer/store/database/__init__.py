"""What every kind of database gives: durable commits, and one writer at a time."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from alembic.config import Config
from sqlalchemy import Connection, Engine


class UnusableDatabaseError(Exception):
    pass


class Database(ABC):
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._engine.connect() as connection:
            yield connection

    @abstractmethod
    def snapshot(self) -> AbstractContextManager[Connection]:
        """For several reads that must see the same moment."""

    @abstractmethod
    def writing(self) -> AbstractContextManager[Connection]:
        """A transaction that no other writer runs beside."""

    @contextmanager
    def unsynced(self) -> Iterator[None]:
        """Commits need not wait for the disk. Only for filling a database that is thrown away."""
        yield

    def close(self) -> None:
        self._engine.dispose()


def without_nul(text: str) -> str:
    """As PostgreSQL is given it, whose text can hold every character but that one."""
    return text.replace("\0", "\N{REPLACEMENT CHARACTER}")


def migrations(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "trainer.store:migrations")
    return config

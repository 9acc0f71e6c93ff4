"""The SQLite database: durable commits, one writer at a time, migrated when opened."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

from alembic import command
from alembic.util import CommandError
from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DatabaseError

from trainer.store.database import Database, UnusableDatabaseError, migrations

_BUSY_SECONDS = 10


class SqliteDatabase(Database):
    def __init__(self, path: Path) -> None:
        path.touch(mode=0o600)
        engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": _BUSY_SECONDS},
            hide_parameters=True,
        )
        super().__init__(engine)
        self._synchronous = "FULL"
        event.listen(self._engine, "connect", self._configure)
        # SQLite's own wait for a writer sleeps in growing steps; a lock hands over at once.
        self._writer = Lock()
        try:
            self._migrate()
        except CommandError as error:
            raise UnusableDatabaseError(f"{path} comes from a newer release: {error}") from error
        except DatabaseError as error:
            raise UnusableDatabaseError(f"{path}: {error.orig}") from error

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        with self.reading() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._writer, self._engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def unsynced(self) -> Iterator[None]:
        """Commits do not wait for the disk. Only for filling a database that is thrown away."""
        self._synchronous = "OFF"
        self._engine.dispose()
        try:
            yield
        finally:
            self._synchronous = "FULL"
            self._engine.dispose()

    def _migrate(self) -> None:
        with self._engine.begin() as connection:
            # With foreign keys on, rebuilding a table would delete the rows that refer to it.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            before = connection.exec_driver_sql("PRAGMA schema_version").scalar()
            command.upgrade(migrations(connection), "head")
            changed = connection.exec_driver_sql("PRAGMA schema_version").scalar() != before
            if changed and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise UnusableDatabaseError("A migration would orphan rows, and was undone.")
        self._engine.dispose()

    def _configure(self, connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = None  # transactions begin where `writing` says so
        for pragma in (
            "journal_mode = WAL",
            f"synchronous = {self._synchronous}",
            "foreign_keys = ON",
        ):
            connection.execute(f"PRAGMA {pragma}")

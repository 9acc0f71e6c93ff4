"""The SQLite database: durable commits, one writer at a time, migrated when opened."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from threading import Lock

from alembic import command
from alembic.migration import MigrationContext
from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DatabaseError, OperationalError

from trainer.store.database import (
    Database,
    UnusableDatabaseError,
    migrations,
    restoring,
    sqlite_files,
)
from trainer.store.database.backups import Backups
from trainer.store.database.sqlite_files import DataFileError

# How long a write waits for another thread, and for another process. Once one has waited in vain,
# the next hardly wait until one gets through: they would hold all the threads that serve reads.
_TURN_SECONDS, _BUSY_MS = 4, 3000


class SqliteDatabase(Database):
    def __init__(self, path: Path) -> None:
        self.path, self.backups = path, Backups(path)
        self._synchronous = "FULL"
        super().__init__(self._new_engine())
        # So that one connection makes every write: it keeps its cache until another has written.
        self._for_writing = self._new_engine()
        # SQLite's own wait for a writer sleeps in growing steps; a lock hands over at once.
        self._writer, self._locked_out = Lock(), False
        self._in_use = restoring.in_use(path)
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            self._open()
            on_failure.pop_all()

    def _new_engine(self) -> Engine:
        engine = create_engine(
            URL.create("sqlite", database=str(self.path)),
            connect_args={"timeout": _BUSY_MS / 1000},
            hide_parameters=True,
        )
        event.listen(engine, "connect", self._configure)
        return engine

    def _open(self) -> None:
        path, backups = self.path, self.backups
        with sqlite_files.explained(path):
            if not (path.exists() and sqlite_files.revision_of(path)):
                self._require_no_earlier_data()
                path.touch(mode=0o600)
            copies = backups.folder, *(each.path for each in backups.listed())
            beside = *sqlite_files.companions(path), path.with_suffix(".lock")
            sqlite_files.keep_private(path, *beside, *copies)
        try:
            self._migrate()
        except DatabaseError as error:
            raise UnusableDatabaseError(f"{path}: {error.orig}") from error

    def _require_no_earlier_data(self) -> None:
        """A new casino would look like a working start, and in time prune the old one's backups."""
        if found := self.backups.listed():
            latest = max(found, key=lambda each: each.made_at).path
            raise UnusableDatabaseError(
                f"{self.path} is missing or empty, though it has backups. Put it back, or run "
                f'`trainer restore "{latest}"`. For a new casino, move {self.backups.folder} away.'
            )

    def close(self) -> None:
        self._disconnect()
        self._in_use.close()

    def _disconnect(self) -> None:
        self._for_writing.dispose()
        self._engine.dispose()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        with self.reading() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        if not self._writer.acquire(timeout=0.1 if self._locked_out else _TURN_SECONDS):
            self._locked_out = True
            raise OperationalError(
                None, None, sqlite3.OperationalError("a long write is under way")
            )
        try:
            with self._for_writing.begin() as connection:
                self._begin(connection)
                yield connection
        finally:
            self._writer.release()

    def _begin(self, connection: Connection) -> None:
        if hurried := self._locked_out:
            connection.exec_driver_sql("PRAGMA busy_timeout = 10")
        try:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            self._locked_out = False
        except OperationalError:
            self._locked_out = True
            raise
        finally:
            if hurried:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {_BUSY_MS}")

    def scrub(self) -> bool:
        """Old text stays in free space and in the log until both are rewritten."""
        with self.backups.busy, self._writer, self.reading() as db:
            try:
                try:
                    db.exec_driver_sql("VACUUM")
                finally:  # one that fills the disk must give the room back
                    log = db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()
            except OperationalError:
                return False
            return not log.busy

    @contextmanager
    def unsynced(self) -> Iterator[None]:
        """Commits do not wait for the disk. Only for filling a database that is thrown away."""
        self._synchronous = "OFF"
        self._disconnect()
        try:
            yield
        finally:
            self._synchronous = "FULL"
            self._disconnect()

    def _migrate(self) -> None:
        with self._engine.begin() as connection, ExitStack() as if_undone:
            # With foreign keys on, rebuilding a table would delete the rows that refer to it.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            revision = MigrationContext.configure(connection).get_current_revision()
            if revision != sqlite_files.revisions()[-1]:
                if revision:
                    # Kept after a failure, a service's restarts would fill the disk with them.
                    if_undone.callback(self._back_up_before_migrating().unlink)
                command.upgrade(migrations(connection), "head")
                if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                    raise UnusableDatabaseError("A migration would orphan rows, and was undone.")
            if_undone.pop_all()
        self._engine.dispose()

    def _back_up_before_migrating(self) -> Path:
        try:
            return self.backups.make("upgrade", datetime.now(UTC))
        except DataFileError as error:
            message = f"{self.path} was not upgraded, because it could not be backed up first."
            raise UnusableDatabaseError(f"{message} {error}") from error

    def _configure(self, connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = None  # transactions begin where `writing` says so
        for pragma in (
            "journal_mode = WAL",
            f"synchronous = {self._synchronous}",
            "foreign_keys = ON",
        ):
            connection.execute(f"PRAGMA {pragma}")

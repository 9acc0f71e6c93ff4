"""A PostgreSQL database that several processes share, one writer at a time."""

import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

from alembic import command
from alembic.util import CommandError
from sqlalchemy import Connection, Table, inspect, text
from sqlalchemy.exc import DBAPIError, OperationalError

from trainer.store.database import Database, UnusableDatabaseError, migrations

# Once a write has waited in vain, the next hardly wait until one gets through:
# they would hold all the threads that serve reads.
BUSY_SECONDS, _HURRIED_SECONDS = 4, 0.1
_MIGRATION_SECONDS = 600
_STALLED_SECONDS = 60
_REWRITE_WAIT_SECONDS = 2  # everybody who wants the table waits behind it
_FAILED = 3  # libpq's PQTRANS_INERROR
WRITER_LOCK = 21  # an advisory lock, which is each database's own
# A commit waits for the disk, whatever the server's default. A stricter setting is left as it is.
_DURABLE = (
    "SELECT set_config('synchronous_commit', 'on', false) "
    "WHERE current_setting('synchronous_commit') = 'off'"
)
_OLDER_READERS = text(
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() "
    "AND backend_type = 'client backend' AND age(backend_xmin) > age(CAST(:now AS xid))"
)
_NO_DRIVER = (
    "DATABASE_URL is set, and the PostgreSQL driver is not installed. "
    "Install Dealer Trainer with its extra: pip install '.[postgres]'"
)


class PostgresDatabase(Database):
    def __init__(self, url: str) -> None:
        try:
            from trainer.store.database.postgres_dialect import engine_for, read_address
        except ImportError as error:
            raise UnusableDatabaseError(_NO_DRIVER) from error
        address = read_address(url)
        server = ":".join(address[part] for part in ("host", "port") if part in address)
        self.name = f"PostgreSQL database {address['dbname']} at {server or 'the local socket'}"
        super().__init__(engine_for(address, f"SET lock_timeout = '{BUSY_SECONDS}s'; {_DURABLE}"))
        self._locked_out = False
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            try:
                self._migrate()
            except CommandError as error:
                message = f"The {self.name} comes from a newer release: {error}"
                raise UnusableDatabaseError(message) from error
            except DBAPIError as error:
                raise UnusableDatabaseError(f"Cannot use the {self.name}: {error.orig}") from error
            on_failure.pop_all()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        with self.reading() as connection:
            connection.exec_driver_sql("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield connection

    @contextmanager
    def writing(self, patience: int | None = None) -> Iterator[Connection]:
        """`patience` is how many seconds to wait for the lock, if not the usual."""
        with self._engine.begin() as connection:
            usual = _HURRIED_SECONDS if self._locked_out else BUSY_SECONDS
            self._begin(connection, patience or usual)
            yield connection
            # PostgreSQL would answer COMMIT by rolling back, and report no error.
            if connection.connection.pgconn.transaction_status == _FAILED:
                raise RuntimeError("A statement failed, so nothing in its transaction was saved.")

    def _begin(self, connection: Connection, patience: float) -> None:
        try:
            connection.exec_driver_sql(
                # Any stricter level would fix what it sees before the last writer has finished.
                "BEGIN ISOLATION LEVEL READ COMMITTED;"
                f"SET LOCAL lock_timeout = '{patience}s';"
                # A process that hangs must not keep the others out for good.
                f"SET LOCAL idle_in_transaction_session_timeout = '{_STALLED_SECONDS}s';"
                f"SELECT pg_advisory_xact_lock({WRITER_LOCK})"
            )
            self._locked_out = False
        except OperationalError:
            self._locked_out = True
            raise

    def rewrite(self, tables: Iterable[Table]) -> bool:
        """Drops old versions of their rows from their files. False if those are still in use."""
        with self.reading() as connection:
            connection.detach()  # its setting must not reach the pool
            names = ", ".join(map(connection.dialect.identifier_preparer.format_table, tables))
            try:
                connection.exec_driver_sql(f"SET lock_timeout = '{_REWRITE_WAIT_SECONDS}s'")
                if not _outwait_older_readers(connection):
                    return False
                connection.exec_driver_sql(f"VACUUM (FULL, ANALYZE) {names}")
                # The planner's statistics quote rows too.
                connection.exec_driver_sql("VACUUM FULL pg_catalog.pg_statistic")
            except OperationalError:
                return False
        return True

    def _migrate(self) -> None:
        with self.writing(_MIGRATION_SECONDS) as connection:
            if connection.exec_driver_sql("SHOW server_encoding").scalar() != "UTF8":
                raise UnusableDatabaseError(f"The {self.name} must have the encoding UTF8.")
            if (held := inspect(connection).get_table_names()) and "alembic_version" not in held:
                raise UnusableDatabaseError(
                    f"The {self.name} holds another program's tables. Use an empty one."
                )
            command.upgrade(migrations(connection), "head")


def _outwait_older_readers(db: Connection) -> bool:
    """A rewrite keeps, and does not say so, every row that an open snapshot may yet ask for."""
    now = db.scalar(text("SELECT CAST(pg_snapshot_xmax(pg_current_snapshot()) AS xid)"))
    for _ in range(_REWRITE_WAIT_SECONDS * 10):
        if not db.scalar(_OLDER_READERS, {"now": now}):
            return True
        time.sleep(0.1)
    return False

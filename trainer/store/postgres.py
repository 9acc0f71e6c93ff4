"""A PostgreSQL database that several processes share, one writer at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from alembic import command
from sqlalchemy import Connection, create_engine, make_url

from trainer.store.database import Database, migrations


class PostgresDatabase(Database):
    def __init__(self, url: str) -> None:
        address = make_url(url).set(drivername="postgresql+psycopg")
        super().__init__(create_engine(address, isolation_level="AUTOCOMMIT", hide_parameters=True))
        with self.writing() as connection:
            command.upgrade(migrations(connection), "head")

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        with self.reading() as connection:
            connection.exec_driver_sql("BEGIN ISOLATION LEVEL REPEATABLE READ")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._engine.begin() as connection:
            connection.exec_driver_sql("BEGIN; SELECT pg_advisory_xact_lock(21)")
            yield connection

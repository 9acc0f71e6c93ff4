"""Move a SQLite database to PostgreSQL: all of it, checked, or none."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from hashlib import sha256
from pathlib import Path

from sqlalchemy import (
    Connection,
    RowMapping,
    Table,
    TableClause,
    column,
    delete,
    func,
    insert,
    literal,
    select,
    text,
)
from sqlalchemy.exc import DBAPIError

from trainer.store.database import UnusableDatabaseError, sealing, without_nul
from trainer.store.database.opening import NOTE, leave_note, open_sqlite
from trainer.store.database.postgres import PostgresDatabase
from trainer.store.database.sqlite_files import DATABASE
from trainer.store.encoded import as_stored
from trainer.store.houses import casinos
from trainer.store.personal import tables

_AT_A_TIME = 500
Report = Callable[[str, int], None]  # a table's name, and how many rows it has


def move(folder: Path, url: str, checked: Report) -> str:
    """The name of the database that now holds the data."""
    path = folder / DATABASE
    if not path.exists():
        raise UnusableDatabaseError(f"There is nothing to move: {path} does not exist.")
    with closing(open_sqlite(folder)) as source, closing(PostgresDatabase(url)) as target:
        try:
            # The file is locked until it is sealed, and sealed before the copy is committed,
            # so there is no moment at which it could take an answer that the copy lacks.
            with target.writing() as new, source.writing() as old:
                _make_room(new, target.name)
                for table in tables():
                    _copy(old, new, table)
                    checked(table.name, _compare(old, new, table))
                sealing.seal(old, target.name)
        except DBAPIError as error:
            outcome = (
                "If the new database is empty, run this again with --undo, and then without."
                if sealing.moved_to(path)
                else "Nothing was moved."
            )
            raise UnusableDatabaseError(f"{error.orig}\n{outcome}") from error
    leave_note(folder, target.name)  # the file may be deleted before any server starts
    return target.name


def undo(folder: Path) -> str:
    """The name of the database that is left behind."""
    path = folder / DATABASE
    if not (moved := sealing.moved_to(path)):
        raise UnusableDatabaseError(f"There is nothing to undo: {path} has not been moved.")
    (folder / NOTE).unlink(missing_ok=True)
    sealing.unseal(path)
    return moved


def _make_room(new: Connection, name: str) -> None:
    """Even the rulebooks that a server stores on starting count: it remembers their ids."""
    for table in tables():
        if table is not casinos and new.scalar(select(literal(1)).select_from(table).limit(1)):
            raise UnusableDatabaseError(
                f"The {name} is not empty, so nothing was moved. Use a newly made database."
            )
    new.execute(delete(casinos))  # the row that a migration makes
    new.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))


def _batches(db: Connection, table: Table) -> Iterator[Sequence[RowMapping]]:
    whole = select(*map(as_stored, table.c))
    with db.execute(whole.execution_options(yield_per=_AT_A_TIME)) as rows:
        yield from rows.mappings().partitions()


def _copy(old: Connection, new: Connection, table: Table) -> None:
    verbatim = TableClause(table.name, *(column(c.name, as_stored(c).type) for c in table.c))
    for batch in _batches(old, table):
        new.execute(insert(verbatim), [dict(row) for row in batch])
    if (key := table.autoincrement_column) is not None:
        # An AUTOINCREMENT table remembers the ids of rows that have been deleted.
        ever = text("SELECT seq FROM sqlite_sequence WHERE name = :name")
        used = old.scalar(select(func.max(key))), old.scalar(ever, {"name": table.name})
        if last := max(each or 0 for each in used):
            new.execute(
                select(func.setval(func.pg_get_serial_sequence(table.name, key.name), last))
            )
    new.execute(text(f'ANALYZE "{table.name}"'))


def _compare(old: Connection, new: Connection, table: Table) -> int:
    there, here = _content(old, table), _content(new, table)
    if there != here:
        raise UnusableDatabaseError(
            f"The copy of {table.name} differs from the original ({here[0]} rows for {there[0]}), "
            "so nothing was moved."
        )
    return here[0]


def _content(db: Connection, table: Table) -> tuple[int, int]:
    """The count of its rows, and a digest of their values that does not depend on their order."""
    count = digest = 0
    for batch in _batches(db, table):
        count += len(batch)
        digest += sum(map(_digest, batch))
    return count, digest


def _digest(row: RowMapping) -> int:
    values = [without_nul(v) if isinstance(v, str) else v for v in row.values()]
    return int.from_bytes(sha256(repr(values).encode()).digest())

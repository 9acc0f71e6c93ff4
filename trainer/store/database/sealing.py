"""A SQLite file whose data has moved refuses every write, even from a server that has it open."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, inspect

from trainer.store.database.sqlite_files import explained, looking_at, tables_in

_SEAL = "moved_to_postgresql"


def seal(db: Connection, destination: str) -> None:
    for table in inspect(db).get_table_names():
        for change in ("INSERT", "UPDATE", "DELETE"):
            # There is no such function. Unlike RAISE, that fails as a locked database does,
            # so a trainee is told "not saved" and their browser keeps the answer.
            db.exec_driver_sql(
                f'CREATE TRIGGER "{_SEAL}_{table}_{change}" BEFORE {change} ON "{table}" '
                f"BEGIN SELECT {_SEAL}(); END"
            )
    db.exec_driver_sql(f"CREATE TABLE {_SEAL} (destination TEXT NOT NULL)")
    db.exec_driver_sql(f"INSERT INTO {_SEAL} VALUES (?)", (destination,))


def unseal(path: Path) -> None:
    with explained(path), closing(sqlite3.connect(path)) as db, db:
        db.execute("BEGIN IMMEDIATE")
        ours = "SELECT type, name FROM sqlite_master WHERE name GLOB ?"
        for kind, name in db.execute(ours, (f"{_SEAL}*",)).fetchall():
            db.execute(f'DROP {kind} "{name}"')


def moved_to(path: Path) -> str | None:
    return _first(path, _SEAL, "destination")


def holds_people(path: Path) -> bool:
    return _first(path, "people", "username") is not None


def _first(path: Path, table: str, column: str) -> str | None:
    """Without making or migrating the file. None if it, the table or the row is missing."""
    if path.exists():
        with looking_at(path) as db:
            if table in tables_in(db):
                for (value,) in db.execute(f"SELECT {column} FROM {table} LIMIT 1").fetchall():
                    return str(value)
    return None

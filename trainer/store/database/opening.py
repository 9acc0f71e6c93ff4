"""Open a casino's database, and never an empty or an outdated one in its place."""

from contextlib import ExitStack
from pathlib import Path

from sqlalchemy import select

from trainer.store.database import Database, UnusableDatabaseError, sealing
from trainer.store.database.postgres import PostgresDatabase
from trainer.store.database.sqlite import SqliteDatabase
from trainer.store.database.sqlite_files import DATABASE
from trainer.store.schema import people

NOTE = "postgresql.txt"  # left in a folder whose data is in PostgreSQL


def open_database(folder: Path, url: str | None) -> Database:
    return _postgres(folder, url) if url else open_sqlite(folder)


def open_sqlite(folder: Path) -> SqliteDatabase:
    require_not_moved(folder)
    return SqliteDatabase(folder / DATABASE)


def require_not_moved(folder: Path) -> None:
    path = folder / DATABASE
    if moved := sealing.moved_to(path):
        raise UnusableDatabaseError(
            f"The data in {path} was moved to the {moved}. Set DATABASE_URL. To go back to the "
            "file, as it was before the move, run `trainer move-to-postgres --undo`."
        )
    if noted := _noted(folder):
        raise UnusableDatabaseError(
            f"The data of {folder} is in the {noted}. "
            f"Set DATABASE_URL, or delete {folder / NOTE} to use SQLite without that data."
        )


def _noted(folder: Path) -> str | None:
    note = folder / NOTE
    return note.read_text(encoding="utf-8").strip() if note.exists() else None


def leave_note(folder: Path, name: str) -> None:
    if _noted(folder) != name:
        (note := folder / NOTE).touch(mode=0o600)
        note.write_text(f"{name}\n", encoding="utf-8")


def _postgres(folder: Path, url: str) -> PostgresDatabase:
    database = PostgresDatabase(url)
    with ExitStack() as on_failure:
        on_failure.callback(database.close)
        _require_the_casinos(folder, database)
        leave_note(folder, database.name)
        on_failure.pop_all()
    return database


def _require_the_casinos(folder: Path, database: PostgresDatabase) -> None:
    path, name = folder / DATABASE, database.name
    with database.reading() as db:
        empty = db.scalar(select(people.c.id).limit(1)) is None
    moved = sealing.moved_to(path)
    afresh = "For a new casino, set TRAINER_DATA to another folder."
    if not moved and sealing.holds_people(path):
        raise UnusableDatabaseError(
            f"The {name} is empty. This casino's data is in {path}: "
            f"run `trainer move-to-postgres`, or unset DATABASE_URL. {afresh}"
            if empty
            else f"Both {path} and the {name} hold people. Unset DATABASE_URL to use the file, "
            "or set TRAINER_DATA to another folder to use PostgreSQL."
        )
    noted = _noted(folder)
    if empty and (moved or noted not in (None, name)):
        raise UnusableDatabaseError(
            f"The {name} is empty. This casino's data was put in the {noted or moved}: "
            f"check DATABASE_URL. {afresh}"
        )

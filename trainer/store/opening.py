"""Open a casino's database, and never an empty or an outdated one in its place."""

from pathlib import Path

from sqlalchemy import select

from trainer.store import sealing
from trainer.store.database import Database, UnusableDatabaseError
from trainer.store.postgres import PostgresDatabase
from trainer.store.schema import people
from trainer.store.sqlite import SqliteDatabase
from trainer.store.sqlite_files import DATABASE

_NOTE = "postgresql.txt"  # left in a folder whose data is in PostgreSQL


def open_database(folder: Path, url: str | None) -> Database:
    return _postgres(folder, url) if url else open_sqlite(folder)


def open_sqlite(folder: Path) -> SqliteDatabase:
    require_not_moved(folder)
    return SqliteDatabase(folder / DATABASE)


def require_not_moved(folder: Path) -> None:
    path, note = folder / DATABASE, folder / _NOTE
    if moved := sealing.moved_to(path):
        raise UnusableDatabaseError(
            f"The data in {path} was moved to the {moved}. Set DATABASE_URL. To go back to the "
            "file, as it was before the move, run `trainer move-to-postgres --undo`."
        )
    if note.exists() and not sealing.holds_people(path):
        raise UnusableDatabaseError(
            f"The data of {folder} is in the {note.read_text(encoding='utf-8').strip()}. "
            f"Set DATABASE_URL, or delete {note} to start afresh on SQLite."
        )


def _postgres(folder: Path, url: str) -> PostgresDatabase:
    database, path, note = PostgresDatabase(url), folder / DATABASE, folder / _NOTE
    with database.reading() as db:
        empty = db.scalar(select(people.c.id).limit(1)) is None
    if empty and sealing.holds_people(path):
        database.close()
        moved = sealing.moved_to(path)
        raise UnusableDatabaseError(
            f"The {database.name} is empty. "
            + (
                f"This casino's data was moved to the {moved}: check DATABASE_URL."
                if moved
                else f"This casino's data is in {path}: run `trainer move-to-postgres`, or unset "
                "DATABASE_URL."
            )
            + " For a new casino, set TRAINER_DATA to another folder."
        )
    noted = note.read_text(encoding="utf-8").strip() if note.exists() else None
    if empty and noted not in (None, database.name):
        database.close()
        raise UnusableDatabaseError(
            f"The {database.name} is empty, and this casino's data is in the {noted}. "
            f"Check DATABASE_URL, or delete {note} to start afresh."
        )
    if noted != database.name:
        note.touch(mode=0o600)
        note.write_text(f"{database.name}\n", encoding="utf-8")
    return database

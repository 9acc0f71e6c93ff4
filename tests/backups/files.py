"""Databases as files."""

import shutil
import sqlite3
from contextlib import closing

from alembic import command
from sqlalchemy import create_engine

from trainer.store.database import migrations


def query(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return sorted(db.iterdump())


def contents(folder):
    """But for the lock and the log's index, which hold no data."""
    files = (each for each in folder.rglob("*") if each.is_file())
    return {
        str(each.relative_to(folder)): each.read_bytes()
        for each in files
        if not each.name.endswith((".lock", "-shm"))
    }


def at_revision(path, revision):
    engine = create_engine(f"sqlite:///{path}")
    with engine.begin() as db:
        command.upgrade(migrations(db), revision)
    engine.dispose()


def as_after_a_kill(source, folder, sql):
    """A database in `folder` whose last commit is only in its log."""
    with closing(sqlite3.connect(source, isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute(sql)
        for ending in ("", "-wal"):
            shutil.copy(f"{source}{ending}", folder / f"trainer.db{ending}")

"""Put a backup in the database's place, while nothing uses it.

The checked copy waits as `replaced/WHEN/incoming.db`. From then on only names change, in an order
that can be taken up again at any point, so whoever next opens the data finishes the job.
"""

import os
import sqlite3
import sys
from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from msgspec import Struct

from trainer.store.database import sqlite_files
from trainer.store.database.backups import stamp
from trainer.store.database.sqlite_files import DataFileError, companions, explained, looking_at
from trainer.words.language import later

REPLACED = "replaced"
_INCOMING = "incoming.db"
_WAIT_SECONDS = 1


class Restored(Struct, frozen=True):
    replaced: Path | None  # where the former database now lies
    back: list[str]  # usernames of those who had been erased or deactivated since the backup


def _locked(database: Path, alone: bool) -> sqlite3.Connection:
    """SQLite's lock on an empty file: shared or sole, on any system, and gone with its process."""
    path = database.with_suffix(".lock")
    with explained(path):
        if not path.exists():
            path.touch(mode=0o600)
            _hand_over(database.parent, path)
        lock = sqlite3.connect(path, _WAIT_SECONDS, isolation_level=None, check_same_thread=False)
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
            lock.execute("SELECT * FROM sqlite_master")
        except sqlite3.Error as error:
            lock.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            message = (
                later("The data in %(path)s is in use. Stop the server, and try again.")
                if alone
                else later("A backup is being restored in %(path)s. Try again when it is done.")
            )
            raise DataFileError(message, path=database.parent) from error
    return lock


def in_use(database: Path) -> sqlite3.Connection:
    """No restore can begin until this is closed. One that was interrupted is finished first."""
    if _waiting(database):
        with closing(_locked(database, alone=True)):
            _finish(database)
    return _locked(database, alone=False)


def replaced_copies(database: Path) -> list[Path]:
    return sorted(database.parent.glob(f"{REPLACED}/*/{database.name}"))


def _waiting(database: Path) -> list[Path]:
    return sorted(database.parent.glob(f"{REPLACED}/*/{_INCOMING}"))


def _finish(database: Path) -> None:
    for incoming in _waiting(database):
        with explained(database):
            for each in (database, *companions(database)):
                if each.exists():
                    sqlite_files.keep_private(each.replace(incoming.with_name(each.name)))
            sqlite_files.sync_folder(incoming.parent)
            sqlite_files.sync_folder(database.parent)
            incoming.replace(database)
            sqlite_files.sync_folder(database.parent)
        with suppress(OSError):
            incoming.parent.rmdir()  # if there was nothing to replace


def _end_tokens(copy: Path) -> None:
    """Any of them may have been used, ended or stolen since."""
    with closing(sqlite3.connect(copy)) as db, db:
        for table in sqlite_files.tables_in(db):
            columns = db.execute("SELECT name FROM pragma_table_info(?)", (table,)).fetchall()
            if ("token_hash",) in columns:
                db.execute(f'DELETE FROM "{table}"')


def _coming_back(database: Path, copy: Path) -> list[str]:
    """As far as the database that is being replaced can still be read."""
    query = "SELECT id, created_at, username, active, erased_at NOT NULL FROM people ORDER BY id"
    with suppress(DataFileError), looking_at(database) as now, looking_at(copy) as then:
        since = {row[:2]: row[3:] for row in now.execute(query) if not row[3]}
        return [
            username
            for person_id, created_at, username, active, erased in then.execute(query)
            if since.get((person_id, created_at), (active, erased)) != (active, erased)
        ]
    return []


def _new_folder(database: Path, now: datetime) -> Path:
    parent = database.with_name(REPLACED)
    parent.mkdir(mode=0o700, exist_ok=True)
    folder = next(each for n in count(1) if not (each := parent / f"{stamp(now)}-{n}").exists())
    folder.mkdir(mode=0o700)
    sqlite_files.sync_folder(parent)
    return folder


def _hand_over(data_folder: Path, *paths: Path) -> None:
    """After a command run with `sudo`, the server's user must still be able to open the data."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = data_folder.stat()
        for path in paths:
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def restore(backup: Path, database: Path, now: datetime) -> Restored:
    with closing(_locked(database, alone=True)), explained(database):
        _finish(database)
        sqlite_files.check(backup)
        for abandoned in database.parent.glob(f"trainer-*{sqlite_files.PARTIAL}"):
            sqlite_files.discard(abandoned)
        copy = sqlite_files.partial_copy(backup, database.parent, spare=0)
        try:
            _end_tokens(copy)
            back, folder = _coming_back(database, copy), _new_folder(database, now)
            _hand_over(database.parent, copy, folder, folder.parent)
            sqlite_files.give_name(copy, folder / _INCOMING)
        finally:
            sqlite_files.discard(copy)
        kept = folder / database.name
        try:
            _finish(database)
        except DataFileError:
            # Windows moves no file that another program has open. Refused, it must not run later.
            if database.exists() and not kept.exists():
                sqlite_files.discard(folder / _INCOMING)
            raise
    return Restored(kept if kept.exists() else None, back)

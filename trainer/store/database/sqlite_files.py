"""A SQLite file seen from outside: whose it is, whether it is whole, and a checked copy of it."""

import errno
import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from tempfile import mkstemp
from urllib.parse import quote

from alembic.script import ScriptDirectory

from trainer.store.database import UnusableDatabaseError
from trainer.words.language import Language, language, later

DATABASE = "trainer.db"
PARTIAL = ".partial"
SPARE_BYTES = 200_000_000  # that a copy leaves free on the database's disk, for answers
DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_IN_EVERY_RELEASE = {"alembic_version", "people", "rulebook_versions", "sittings", "marks"}
_DAMAGED = later("%(path)s is damaged or incomplete (%(detail)s).")
_NOT_OURS = later("%(path)s is not a database of Dealer Trainer.")


class DataFileError(UnusableDatabaseError):
    """The argument is a message for the person, not yet translated."""

    def __init__(self, message: str, /, **values: object) -> None:
        self.message, self.values = message, values
        super().__init__(self.explain(language("en")))

    def explain(self, lang: Language) -> str:
        return lang.say(self.message, **self.values)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Puts into words what SQLite or the system says while `path` is worked on."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        name, detail = getattr(error, "sqlite_errorname", ""), getattr(error, "strerror", None)
        if name == "SQLITE_NOTADB":
            message = _NOT_OURS
        elif name.startswith("SQLITE_CORRUPT"):
            message = _DAMAGED
        elif name == "SQLITE_FULL" or getattr(error, "errno", None) in DISK_FULL:
            message = later("The disk that holds %(path)s is full.")
        else:
            message = later("%(path)s cannot be used (%(detail)s).")
        raise DataFileError(message, path=path, detail=detail or error) from error


def companions(path: Path) -> list[Path]:
    """The files that SQLite keeps beside a database. The first is its log of recent commits."""
    return [path.with_name(path.name + ending) for ending in ("-wal", "-shm", "-journal")]


def keep_private(*paths: Path) -> None:
    for path in paths:
        try:
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)
        except FileNotFoundError:
            continue


@contextmanager
def looking_at(path: Path) -> Iterator[sqlite3.Connection]:
    # On closing, a writer would fold a log into the file, and a reader would leave a new log.
    mode = "ro" if companions(path)[0].exists() else "rw"
    # Not `as_uri`: SQLite refuses the host that it makes of a Windows share.
    name = quote(os.fsencode(path.resolve().as_posix()), safe="/:")
    address = f"file://{'' if name.startswith('/') else '/'}{name}?mode={mode}"
    with explained(path), closing(sqlite3.connect(address, uri=True)) as db:
        yield db


@cache
def revisions() -> list[str]:
    """Of the schema, oldest first."""
    scripts = ScriptDirectory(Path(__file__).parents[1] / "migrations")
    return [each.revision for each in scripts.walk_revisions()][::-1]


def tables_in(db: sqlite3.Connection) -> set[str]:
    return {name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def revision_of(path: Path) -> str | None:
    """None for an empty file. Refuses what this release cannot open, and changes nothing."""
    with looking_at(path) as db:
        tables = tables_in(db)
        # SQLite takes a file of one byte for an empty database.
        if not tables and path.stat().st_size != 1:
            return None
        if not tables >= _IN_EVERY_RELEASE:
            raise DataFileError(_NOT_OURS, path=path)
        (revision,) = db.execute("SELECT max(version_num) FROM alembic_version").fetchone()
    if revision not in revisions():
        message = later("%(path)s comes from a newer release. Install that release to open it.")
        raise DataFileError(message if revision else _NOT_OURS, path=path)
    return str(revision)


def require_ours(path: Path) -> None:
    if not path.is_file():
        raise DataFileError(later("There is no file at %(path)s."), path=path)
    if revision_of(path) is None:
        raise DataFileError(_NOT_OURS, path=path)


def check(path: Path) -> None:
    """Reads every page, index and reference."""
    require_ours(path)
    with looking_at(path) as db:
        (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
        if path.stat().st_size % db.execute("PRAGMA page_size").fetchone()[0]:
            verdict = "truncated"
        elif verdict == "ok" and db.execute("PRAGMA foreign_key_check").fetchone():
            verdict = "foreign_key_check"
    if verdict != "ok":
        raise DataFileError(_DAMAGED, path=path, detail=verdict.splitlines()[-1])


def _require_room(source: Path, folder: Path, spare: int) -> None:
    with looking_at(source) as db:
        pages, unused, page = (
            db.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("page_count", "freelist_count", "page_size")
        )
    shared = folder.stat().st_dev == source.stat().st_dev
    needed, free = (pages - unused) * page + spare * shared, shutil.disk_usage(folder).free
    if free < needed:
        raise DataFileError(
            later("The disk is too full: %(path)s needs %(needed)s MB free, and has %(free)s MB."),
            path=folder,
            needed=-(-needed // 10**6),
            free=free // 10**6,
        )


def partial_copy(source: Path, folder: Path, spare: int) -> Path:
    """A checked, owner-only copy of one moment, under a passing name. Writers do not wait."""
    with explained(folder):
        _require_room(source, folder, spare)
        descriptor, name = mkstemp(PARTIAL, "trainer-", folder)
        os.close(descriptor)
    copy = Path(name)
    try:
        with looking_at(source) as db, explained(folder):
            db.execute("VACUUM INTO ?", (name,))
        check(copy)
    except BaseException:
        discard(copy)
        raise
    return copy


def discard(path: Path) -> None:
    for each in (path, *companions(path)):
        each.unlink(missing_ok=True)


def sync_folder(folder: Path) -> None:
    """So that a new name outlasts a power cut. Windows cannot open a folder."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def give_name(copy: Path, target: Path) -> None:
    with copy.open("r+b") as file:
        os.fsync(file.fileno())
    copy.replace(target)
    sync_folder(target.parent)


def write_copy(source: Path, target: Path, spare: int, overwrite: bool = False) -> None:
    """`target` appears whole or not at all."""

    def require_free_name() -> None:
        # SQLite would play another file's log into the copy.
        for each in companions(target) if overwrite else (target, *companions(target)):
            if os.path.lexists(each):
                raise DataFileError(
                    later("%(path)s exists already. Choose another name."), path=each
                )

    require_free_name()
    copy = partial_copy(source, target.parent, spare)
    try:
        require_free_name()
        with explained(target):
            give_name(copy, target)
    finally:
        discard(copy)

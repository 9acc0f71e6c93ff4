"""The daily backup, and what an admin sees of backups and does with them."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from io import FileIO
from pathlib import Path

from msgspec import Struct

from trainer.school import RefusedError, School
from trainer.store import history, people
from trainer.store.database import restoring
from trainer.store.database.backups import Backup, Backups
from trainer.store.database.sqlite import SqliteDatabase
from trainer.store.database.sqlite_files import DataFileError, explained
from trainer.store.people import Person
from trainer.words.language import later

USE_PG_DUMP = later(
    "The data is in PostgreSQL, which this app does not back up. "
    "Use pg_dump to back it up, and pg_restore to restore it."
)


class Overview(Struct, frozen=True):
    folder: Path
    backups: list[Backup]
    latest: Backup | None  # of the daily ones
    holding_erased: list[Backup]
    replaced: list[Path]
    failure: DataFileError | None


class _PassingFile(FileIO):
    def close(self) -> None:
        super().close()
        with suppress(OSError):
            Path(self.name).unlink()


def file_name(moment: datetime) -> str:
    """Of a copy that somebody asks for."""
    return f"dealer-trainer-{moment:%Y-%m-%d-%H%M}.db"


def of(school: School) -> Backups | None:
    """None with PostgreSQL, whatever SQLite file may still lie in the data folder."""
    return school.db.backups if isinstance(school.db, SqliteDatabase) else None


def overview(school: School) -> Overview | None:
    if (kept := of(school)) is None:
        return None
    return Overview(
        kept.folder,
        kept.listed(),
        next(iter(kept.listed("daily")), None),
        kept.from_before_an_erasure(),
        restoring.replaced_copies(kept.database),
        kept.failure,
    )


def _is_due(school: School, kept: Backups) -> bool:
    """By the date, not by hours gone, so that a laptop makes one on each day that it is used."""
    daily = kept.listed("daily")
    if daily and daily[0].made_at.astimezone(school.zone).date() == school.local_now().date():
        return False
    with school.db.reading() as db:
        # Copies of an empty database must not push out those of one that has gone missing.
        return bool(people.everyone(db))


def _make(school: School, kept: Backups) -> Path:
    try:
        with explained(kept.folder):
            made = kept.make("daily", school.now())
            kept.prune()
    except DataFileError as error:
        kept.failure = error
        raise
    kept.failure = None
    return made


def make_if_due(school: School) -> Path | None:
    if (kept := of(school)) is None:
        return None
    with kept.busy:
        return _make(school, kept) if _is_due(school, kept) else None


@contextmanager
def _alone(school: School) -> Iterator[Backups]:
    """Does not wait, so that repeated clicks cannot take every thread."""
    if (kept := of(school)) is None:
        raise RefusedError(USE_PG_DUMP)
    if not kept.busy.acquire(blocking=False):
        raise RefusedError(later("A backup is being made. Try again in a moment."))
    try:
        yield kept
    finally:
        kept.busy.release()


def retry(school: School) -> None:
    """Only after a failure: clicks must not push the older backups out."""
    with _alone(school) as kept:
        if kept.failure and _is_due(school, kept):
            _make(school, kept)
        elif kept.failure:
            kept.prune()
            kept.failure = None


def clear_of_the_erased(school: School, actor: Person) -> None:
    """A new backup takes the place of all that were made before an erasure."""
    with _alone(school) as kept:
        if unwanted := kept.from_before_an_erasure():
            _make(school, kept)
            with school.db.writing() as db:
                history.record(db, school.now(), actor.id, "backups-cleared")
            kept.delete(unwanted)


def download(school: School, actor: Person) -> FileIO:
    """A copy of this moment, which is deleted when it is closed."""
    with _alone(school) as kept, ExitStack() as on_failure:
        file = on_failure.enter_context(_PassingFile(kept.passing_copy()))
        with school.db.writing() as db:
            history.record(db, school.now(), actor.id, "backup-downloaded")
        on_failure.pop_all()
    return file

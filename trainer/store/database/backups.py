"""The automatic backups in a data folder, and which of them are kept.

They are ordered and pruned by their numbers, never by their dates, so no clock can age them.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from threading import Lock
from typing import Literal, cast

from msgspec import Struct

from trainer.store.database import sqlite_files
from trainer.store.database.sqlite_files import DataFileError, explained, looking_at

Kind = Literal["daily", "upgrade"]
LATEST_KEPT, WEEKLY_KEPT, UPGRADES_KEPT = 7, 4, 3
_STAMP = "%Y%m%dT%H%M%SZ"
_NAME = re.compile(r"(daily|upgrade)-(\d+)-(\d{8}T\d{6}Z)\.db")


class Backup(Struct, frozen=True):
    path: Path
    kind: Kind
    number: int
    made_at: datetime
    size: int


def stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime(_STAMP)


def _erased_in(path: Path) -> set[int]:
    """Nobody, in a file that cannot be read or is from before erasures."""
    with suppress(DataFileError), looking_at(path) as db:
        return {each for (each,) in db.execute("SELECT id FROM people WHERE erased_at NOT NULL")}
    return set()


class Backups:
    def __init__(self, database: Path) -> None:
        self.database, self.folder = database, database.with_name("backups")
        self.busy = Lock()  # held by whoever makes or deletes a copy while the app runs
        self.failure: DataFileError | None = None  # of the latest daily one

    def listed(self, kind: Kind | None = None) -> list[Backup]:
        """Each kind's newest first. A file under any other name is not ours to list or delete."""
        found = (each for each in self._found() if kind in (None, each.kind))
        return sorted(found, key=lambda each: (each.kind, -each.number))

    def _found(self) -> Iterator[Backup]:
        for path in self.folder.glob("*.db"):
            if named := _NAME.fullmatch(path.name):
                with suppress(ValueError, FileNotFoundError):
                    made_at, size = datetime.fromisoformat(named[3]), path.stat().st_size
                    yield Backup(path, cast(Kind, named[1]), int(named[2]), made_at, size)

    def make(self, kind: Kind, now: datetime) -> Path:
        self._prepare()
        number = max((each.number for each in self.listed(kind)), default=0) + 1
        target = self.folder / f"{kind}-{number:04}-{stamp(now)}.db"
        sqlite_files.write_copy(self.database, target, sqlite_files.SPARE_BYTES)
        return target

    def passing_copy(self) -> Path:
        """For the caller to delete. It needs less room, as a filling disk is a time to want one."""
        self._prepare()
        return sqlite_files.partial_copy(self.database, self.folder, sqlite_files.SPARE_BYTES // 10)

    def _prepare(self) -> None:
        with explained(self.folder):
            self.folder.mkdir(mode=0o700, exist_ok=True)
        for abandoned in self.folder.glob(f"trainer-*{sqlite_files.PARTIAL}*"):
            with suppress(OSError):  # on Windows, one that is being downloaded
                abandoned.unlink()

    def from_before_an_erasure(self) -> list[Backup]:
        erased = _erased_in(self.database)
        return [each for each in self.listed() if erased and erased - _erased_in(each.path)]

    def prune(self) -> None:
        """Only after a new one has been made and checked."""
        daily, upgrades = self.listed("daily"), self.listed("upgrade")
        latest, older = daily[:LATEST_KEPT], daily[LATEST_KEPT:]
        weekly = [each for each in older if each.number % 7 == 1][:WEEKLY_KEPT]
        kept = {*latest, *weekly, *upgrades[:UPGRADES_KEPT]}
        if len(latest) == LATEST_KEPT:
            # Those erased a week of backups ago; a later erasure does not put their end off.
            erased = _erased_in(latest[-1].path) & _erased_in(self.database)
            kept = {each for each in kept if each in latest or erased <= _erased_in(each.path)}
        self.delete([each for each in (*daily, *upgrades) if each not in kept])

    def delete(self, unwanted: list[Backup]) -> None:
        for each in unwanted:
            with explained(each.path):
                sqlite_files.discard(each.path)

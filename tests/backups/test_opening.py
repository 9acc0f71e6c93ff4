import shutil
import stat
from pathlib import Path

import pytest
from alembic import command

from tests.backups.files import as_after_a_kill, at_revision, contents, dump, query
from trainer.school import School, backups
from trainer.store.database import UnusableDatabaseError, sqlite_files
from trainer.store.database.sqlite import SqliteDatabase

pytestmark = pytest.mark.sqlite_only
NEWER = "UPDATE alembic_version SET version_num = '9999'"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "trainer.db"


def refused_untouched(path, said):
    before, mode = contents(path.parent), path.stat().st_mode
    with pytest.raises(UnusableDatabaseError, match=said):
        School(path.parent)
    assert (contents(path.parent), path.stat().st_mode) == (before, mode)


@pytest.mark.parametrize("journal", ["wal", "delete"])
def test_a_newer_release_s_database_is_refused_untouched(path, journal):
    at_revision(path, "0001")
    query(path, NEWER)
    query(path, f"PRAGMA journal_mode = {journal}")
    refused_untouched(path, "newer release")


def test_so_is_one_whose_upgrade_is_still_in_its_log(path, elsewhere):
    at_revision(elsewhere / "a.db", "0001")
    as_after_a_kill(elsewhere / "a.db", path.parent, NEWER)
    refused_untouched(path, "newer release")


@pytest.mark.parametrize("table", ["people (name)", "alembic_version AS SELECT '0003' version_num"])
def test_another_program_s_database_is_refused_untouched(path, table):
    query(path, f"CREATE TABLE {table}")
    refused_untouched(path, "not a database of")


@pytest.mark.parametrize("text", ["x", "shopping list " * 100])
def test_a_file_that_is_no_database_is_refused_untouched(path, text):
    path.write_text(text)
    refused_untouched(path, "not a database of")


def test_a_migration_is_preceded_by_a_backup_and_a_plain_start_is_not(path):
    at_revision(path, "0006")
    before = dump(path)
    for _ in range(2):
        (db := SqliteDatabase(path)).close()
    assert [dump(each.path) for each in db.backups.listed()] == [before]
    assert sqlite_files.revision_of(path) == sqlite_files.revisions()[-1]


def test_with_no_room_for_the_backup_nothing_is_migrated(path, monkeypatch):
    at_revision(path, "0006")
    monkeypatch.setattr(sqlite_files, "SPARE_BYTES", shutil.disk_usage(path.parent).total)
    with pytest.raises(UnusableDatabaseError, match=r"not upgraded.*too full"):
        SqliteDatabase(path)
    assert sqlite_files.revision_of(path) == "0006"


def test_a_migration_that_fails_is_undone_and_piles_up_no_backups(path, monkeypatch):
    at_revision(path, "0006")
    before, upgrade = dump(path), command.upgrade
    monkeypatch.setattr(command, "upgrade", lambda *how: (upgrade(*how), 1 / 0))
    with pytest.raises(ZeroDivisionError):
        SqliteDatabase(path)
    assert dump(path) == before
    assert contents(path.with_name("backups")) == {}


def test_data_files_are_made_private_even_if_they_were_not(path, elsewhere):
    at_revision(elsewhere / "a.db", "0006")
    as_after_a_kill(elsewhere / "a.db", path.parent, "UPDATE casino SET zone = 'UTC'")
    for _ in range(2):
        for each in path.parent.rglob("*"):
            each.chmod(0o777)
        db = SqliteDatabase(path)
        with db.reading() as connection:
            assert connection.exec_driver_sql("SELECT zone FROM casino").scalar() == "UTC"
        shared = {e.name: stat.S_IMODE(e.stat().st_mode) & 0o077 for e in path.parent.rglob("*")}
        db.close()
        assert {"trainer.db", "trainer.db-wal", "trainer.db-shm", "backups"} < set(shared)
        assert not any(shared.values()), shared


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_no_new_casino_starts_in_place_of_a_lost_one(school, path, trainer, lose):
    latest = backups.make_if_due(school)
    school.db.close()
    lose(path)
    before = contents(path.parent)
    with pytest.raises(UnusableDatabaseError, match=f"missing or empty.*restore.*{latest.name}"):
        School(path.parent)
    assert contents(path.parent) == before
    assert trainer("restore", latest).exit_code == 0
    School(path.parent).db.close()
    assert query(path, "SELECT count(*) FROM people") == [(6,)]

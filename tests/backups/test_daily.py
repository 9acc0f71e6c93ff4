import shutil
import sqlite3
import subprocess
import sys
from time import sleep

import pytest

from tests.backups.files import query
from tests.web.visitors import rows
from trainer.school import School, backups
from trainer.store.database import sqlite_files
from trainer.store.database.sqlite_files import DataFileError
from trainer.web.serving import housekeeping

pytestmark = pytest.mark.sqlite_only
PAGE = "/people/backups"
# The server's exit, while the daily copy is held up after its first rows.
EXIT_IN_MID_COPY = """
import sqlite3, sys, threading
from pathlib import Path
from trainer.school import School
from trainer.web.serving import housekeeping

school, connect, copying = School(Path(sys.argv[1])), sqlite3.connect, threading.Event()

def hold_up():
    if any(school.db.backups.folder.glob("*.partial-journal")):
        copying.set()
        threading.Event().wait(60)

def watched(*arguments, **options):
    db = connect(*arguments, **options)
    db.set_progress_handler(hold_up, 1000)
    return db

sqlite3.connect, housekeeping._EVERY_SECONDS = watched, 0.01
with housekeeping.housekeeping(school):
    assert copying.wait(30)
school.db.close()
"""


def numbers(school, kind="daily"):
    return [each.number for each in school.db.backups.listed(kind)]


def days(school, count):
    for _ in range(count):
        school.now.advance(days=1)
        assert backups.make_if_due(school)


def holding(school, name):
    return sum(name in each.path.read_bytes() for each in school.db.backups.listed())


def test_a_laptop_that_is_on_at_odd_hours_makes_one_on_each_day(school, clock):
    with school.changing_houses() as db:
        db.exec_driver_sql("UPDATE casino SET zone = 'UTC'")
    made = []
    for hours in (0, 1, 22, 1, 15, 72):
        clock.advance(hours=hours)
        made.append(bool(backups.make_if_due(school)))
    assert made == [True, False, True, False, True, True]


def test_a_week_of_days_four_weeks_and_three_upgrades_are_kept(school):
    for _ in range(5):
        school.db.backups.make("upgrade", school.now())
    (own := school.db.backups.folder / "mine.db").write_text("not the app's")
    (abandoned := own.with_name("trainer-abc.partial")).touch()
    days(school, 40)
    assert numbers(school) == [40, 39, 38, 37, 36, 35, 34, 29, 22, 15, 8]
    assert numbers(school, "upgrade") == [5, 4, 3]
    assert (own.exists(), abandoned.exists()) == (True, False)


@pytest.mark.parametrize("jump", [3650, -3650])
def test_a_wrong_clock_or_a_long_pause_counts_as_one_day(school, clock, jump):
    days(school, 4)
    for leap in (jump, -jump):
        clock.advance(days=leap)
        assert backups.make_if_due(school)
        assert not backups.make_if_due(school)
    assert numbers(school) == [6, 5, 4, 3, 2, 1]


def test_an_empty_database_is_not_backed_up(elsewhere):
    school = School(elsewhere)
    assert not backups.make_if_due(school)
    school.db.close()


def test_a_failure_keeps_the_old_ones_and_is_shown_until_a_retry_works(
    school, visit, monkeypatch, tmp_path
):
    days(school, 7)
    with monkeypatch.context() as patch:
        patch.setattr(sqlite_files, "SPARE_BYTES", shutil.disk_usage(tmp_path).total)
        with pytest.raises(DataFileError):
            days(school, 1)
        ines = visit("ines")
        assert "The daily backup failed" in ines.read("/people")
        assert "disk is too full" in ines.read(PAGE)
        assert ines.post(f"{PAGE}/retry").status_code == 503
        assert len(list(school.db.backups.folder.iterdir())) == 7
    for _ in range(2):
        assert ines.post(f"{PAGE}/retry").status_code == 303
    assert "failed" not in ines.read("/people") + ines.read(PAGE)
    assert numbers(school)[0] == 8


def test_a_failure_is_shown_to_an_admin_in_any_of_their_roles_and_to_nobody_else(school, visit):
    with school.db.writing() as db:
        db.exec_driver_sql(
            "INSERT INTO roles (person_id, role) "
            "SELECT id, 'supervisor' FROM people WHERE username = 'ines'"
        )
    school.db.backups.failure = DataFileError("No room.")
    assert "The daily backup failed" in visit("ines").read("/floor")
    assert "The daily backup failed" not in visit("carmen").read("/floor")


@pytest.mark.parametrize("wanted", [True, False])
def test_the_server_backs_up_unasked_unless_it_is_a_demo(school, monkeypatch, wanted):
    monkeypatch.setattr(housekeeping, "_EVERY_SECONDS", 0.01)
    with housekeeping.housekeeping(school, daily_backups=wanted):
        for _ in range(1000 if wanted else 20):
            if numbers(school):
                break
            sleep(0.01)
    assert numbers(school) == [1] * wanted


def test_a_copy_cut_short_by_the_exit_is_no_backup_and_is_cleared_away(school, tmp_path):
    subprocess.run([sys.executable, "-c", EXIT_IN_MID_COPY, tmp_path], check=True, timeout=50)
    folder = school.db.backups.folder
    assert any(folder.glob("*.partial"))
    assert numbers(school) == []
    made = backups.make_if_due(school)
    assert list(folder.iterdir()) == [made]


def test_an_answer_is_saved_in_the_middle_of_a_backup(school, ana, monkeypatch):
    sitting, replies = ana.start("cut"), []
    item, connect = ana.items(sitting)[0], sqlite3.connect

    def answer_once():
        if not replies and any(school.db.backups.folder.glob("*.partial-journal")):
            replies.append(ana.answer(sitting, item).status_code)

    def watched(*arguments, **options):
        db = connect(*arguments, **options)
        db.set_progress_handler(answer_once, 100)
        return db

    monkeypatch.setattr(sqlite3, "connect", watched)
    assert backups.make_if_due(school)
    assert replies == [200]
    assert query(school.db.backups.listed()[0].path, "SELECT * FROM answers") == []


def test_an_erased_person_leaves_the_backups_after_seven_more(school, visit):
    school.db.backups.make("upgrade", school.now())
    days(school, 9)
    carmen = visit("carmen")
    assert "until 7 more daily ones" in carmen.read("/trainees/2/account/erase")
    carmen.post("/trainees/2/account/erase", typed="beto")
    days(school, 6)
    assert holding(school, b"Beto") == 4
    visit("ines").post("/people/6/erase", typed="dora")
    days(school, 1)
    assert holding(school, b"Beto") == 0
    assert numbers(school) == [16, 15, 14, 13, 12, 11, 10]


def test_an_admin_replaces_them_at_once_but_not_without_a_new_backup(
    school, visit, monkeypatch, tmp_path
):
    days(school, 3)
    ines = visit("ines")
    ines.post("/people/2/erase", typed="beto")
    assert "Delete 3 backups now" in ines.read(PAGE)
    with monkeypatch.context() as patch:
        patch.setattr(sqlite_files, "SPARE_BYTES", shutil.disk_usage(tmp_path).total)
        assert ines.post(f"{PAGE}/clear").status_code == 503
    assert holding(school, b"Beto") == 3
    for _ in range(2):
        assert ines.post(f"{PAGE}/clear").status_code == 303
    assert (numbers(school), holding(school, b"Beto")) == ([4], 0)
    assert rows(school, "SELECT actor_id FROM history WHERE kind = 'backups-cleared'") == [(5,)]

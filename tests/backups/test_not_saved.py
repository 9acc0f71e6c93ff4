import errno
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest
from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from tests.web.visitors import rows, words
from trainer.school import practice
from trainer.store.database import sqlite
from trainer.web import exports

pytestmark = pytest.mark.sqlite_only


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(sqlite, "_BUSY_MS", 50)
    monkeypatch.setattr(sqlite, "_TURN_SECONDS", 0.05)


@pytest.mark.parametrize(("code", "said"), [("en", "Not saved"), ("es", "No se guardó")])
def test_a_locked_database_refuses_writes_serves_reads_and_takes_the_retry(
    ana, school, tmp_path, code, said
):
    ana.post("/language", language=code)
    item = ana.items(sitting := ana.start("cut"))[0]
    with closing(sqlite3.connect(tmp_path / "trainer.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        for refused in (ana.answer(sitting, item), ana.post("/house", house="european")):
            assert (refused.status_code, said in words(refused)) == (503, True)
        assert ana.get("/progress").status_code == 200
    assert ana.answer(sitting, item).status_code == 200
    assert rows(school, "SELECT count(*) FROM marks") == [(1,)]
    assert rows(school, "PRAGMA busy_timeout") == [(50,)]


def test_a_write_does_not_wait_without_end_for_another_thread(ana, school):
    item = ana.items(sitting := ana.start("cut"))[0]
    with ThreadPoolExecutor(1) as pool, school.db.writing():
        assert pool.submit(ana.answer, sitting, item).result(30).status_code == 503
    assert ana.answer(sitting, item).status_code == 200


def test_a_house_whose_commit_failed_is_not_remembered(raul, school):
    def disk_full(connection):
        raise OperationalError(None, None, sqlite3.OperationalError("database or disk is full"))

    before = dict(school.version_ids)
    with school.db.writing() as db:
        engine = db.engine
    event.listen(engine, "commit", disk_full)
    refused = raul.post("/desk/houses/set-up/european", name="Lost", revision=1)
    event.remove(engine, "commit", disk_full)
    assert (refused.status_code, school.version_ids) == (503, before)
    assert raul.post("/desk/houses/set-up/american", name="Kept", revision=1).status_code == 303
    assert school.version(school.version_ids["kept"]).name.en == "Kept"


def test_only_a_full_disk_is_called_one(ana, monkeypatch):
    def fail(*_):
        raise OSError(number, "failed")

    monkeypatch.setattr(practice, "start", fail)
    number = errno.ENOSPC
    assert "disk is full" in words(ana.post("/drills/progressive/cut"))
    number = errno.EACCES
    with pytest.raises(OSError, match="failed"):
        ana.post("/drills/progressive/cut")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_an_export_that_meets_a_full_disk_says_so(carmen, monkeypatch):
    monkeypatch.setattr(exports, "TemporaryFile", partial(open, "/dev/full", "wb"))
    refused = carmen.get("/trainees/1/sign-off/record?format=xlsx")
    assert (refused.status_code, "disk is full" in words(refused)) == (503, True)
    assert "Not saved" not in words(refused)

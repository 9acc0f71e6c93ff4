import lzma
import os
import re
import shlex
import shutil
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

from tests.backups.files import as_after_a_kill, contents, dump, query
from tests.releases.test_releases import RELEASES
from tests.serving import served
from tests.test_docs import page
from tests.web.visitors import Visitor, rows
from trainer.school import School, people
from trainer.store.database import sealing
from trainer.store.database.sqlite import SqliteDatabase
from trainer.store.people import Role

pytestmark = pytest.mark.sqlite_only
NAME = "SELECT name FROM people WHERE id = 1"


@pytest.fixture
def saved(school, trainer, elsewhere):
    """A backup, with the school that it is of closed."""
    assert trainer("backup", elsewhere / "saved.db").exit_code == 0
    school.db.close()
    return elsewhere / "saved.db"


def test_a_backup_is_one_private_file_with_what_is_still_in_the_log(
    ana, trainer, tmp_path, elsewhere
):
    ana.sit("cut")
    assert (tmp_path / "trainer.db-wal").stat().st_size
    assert trainer("backup", elsewhere / "a.db").exit_code == 0
    assert dump(elsewhere / "a.db") == dump(tmp_path / "trainer.db")
    assert [each.name for each in elsewhere.iterdir()] == ["a.db"]
    assert stat.S_IMODE((elsewhere / "a.db").stat().st_mode) == 0o600


def test_given_a_folder_or_nothing_it_names_the_copy(school, trainer, elsewhere, monkeypatch):
    (elsewhere / "stick").mkdir()
    monkeypatch.chdir(elsewhere)
    for folder, arguments in ((elsewhere, ()), (elsewhere / "stick", ("stick",))):
        said = trainer("backup", *arguments).output
        [copy] = folder.glob("dealer-trainer-20*.db")
        assert copy.name in said
        assert query(copy, NAME) == [("Ana",)]


def test_backups_made_while_answers_arrive_are_each_of_one_moment(ana, trainer, elsewhere):
    with ThreadPoolExecutor(1) as pool:
        answering = pool.submit(lambda: [ana.sit("totals") for _ in range(3)])
        for number in range(200):
            assert trainer("backup", elsewhere / f"{number}.db").exit_code == 0
            if answering.done():
                break
    answering.result()
    counting = """SELECT (SELECT count(*) FROM answers), (SELECT count(*) FROM marks),
        (SELECT coalesce(sum(answered), 0) FROM sittings)"""
    counts = {query(each, counting)[0] for each in elsewhere.iterdir()}
    assert len(counts) > 1
    assert all(answers == marks == answered for answers, marks, answered in counts)


def test_a_backup_neither_migrates_nor_folds_in_the_log(trainer, tmp_path, elsewhere):
    (elsewhere / "old.db").write_bytes(lzma.decompress(RELEASES[0].read_bytes()))
    as_after_a_kill(elsewhere / "old.db", tmp_path, "UPDATE casino SET zone = 'UTC'")
    before = contents(tmp_path)
    assert trainer("backup", elsewhere / "a.db").exit_code == 0
    assert contents(tmp_path) == before
    assert query(elsewhere / "a.db", "SELECT zone, version_num FROM casino, alembic_version") == [
        ("UTC", "0014")
    ]


def test_a_file_is_overwritten_only_on_request_and_the_database_never(saved, trainer, tmp_path):
    saved.write_text("precious")
    assert "exists already" in trainer("backup", saved).output
    assert saved.read_text() == "precious"
    assert trainer("backup", saved, "--overwrite").exit_code == 0
    assert query(saved, NAME) == [("Ana",)]
    before = contents(tmp_path)
    for name in ("trainer.db", "trainer.db-wal"):
        for options in ((), ("--overwrite",)):
            assert trainer("backup", tmp_path / name, *options).exit_code == 1
    assert contents(tmp_path) == before


def test_a_copy_that_fails_its_check_gets_no_name(saved, trainer, tmp_path, elsewhere):
    query(tmp_path / "trainer.db", "DELETE FROM people WHERE id = 1")
    before = contents(elsewhere)
    assert "damaged" in trainer("backup", saved, "--overwrite").output
    assert contents(elsewhere) == before


def test_there_is_no_backup_of_nothing_or_into_nowhere(saved, trainer, elsewhere):
    assert "no file at" in trainer("backup", elsewhere / "a.db", data=elsewhere / "typo").output
    for place in (elsewhere / "missing" / "a.db", f"{elsewhere}/unplugged/"):
        assert "cannot be used" in trainer("backup", place).output


def test_a_folder_with_nobody_in_it_does_not_overwrite_the_casinos_backup(
    saved, trainer, elsewhere
):
    (tried_once := elsewhere / "usual").mkdir()
    School(tried_once).db.close()
    refused = trainer("backup", saved, "--overwrite", data=tried_once)
    assert (refused.exit_code, "TRAINER_DATA" in refused.output) == (1, True)
    assert query(saved, NAME) == [("Ana",)]


def test_the_servers_manual_backs_up_to_a_place_that_is_taken_twice(saved, trainer, elsewhere):
    manual = page("server.md").replace("/var/", "var/")
    data = elsewhere / re.search(r"env TRAINER_DATA=(\S+)", manual)[1]
    file, *options = shlex.split(re.search(r"bin/trainer backup (.*)", manual)[1])
    (elsewhere / re.search(r"install -d .* (\S+)", manual)[1]).mkdir(parents=True)
    trainer("restore", saved, data=data)
    for _ in range(2):
        assert trainer("backup", elsewhere / file, *options, data=data).exit_code == 0


def test_with_postgresql_a_stale_file_is_neither_copied_nor_replaced(saved, trainer, tmp_path):
    before, url = contents(tmp_path), "postgresql:///unused"
    for arguments in (("backup", tmp_path / "a.db"), ("restore", saved)):
        refused = trainer(*arguments, url=url)
        assert (refused.exit_code, "pg_dump" in refused.output) == (1, True)
    assert contents(tmp_path) == before


def test_nor_is_a_file_whose_data_has_moved_when_the_url_is_forgotten(school, trainer, elsewhere):
    with school.db.writing() as db:
        sealing.seal(db, "PostgreSQL database casino")
    assert "pg_dump" in trainer("backup", elsewhere / "a.db").output
    assert contents(elsewhere) == {}


def test_one_file_restores_a_new_machine_and_lets_no_old_token_in(
    school, ana, app, trainer, elsewhere, clock
):
    sitting = ana.sit("cut")
    people.add(school, "eva", "Eva", {Role.TRAINEE})
    trainer("backup", elsewhere / "a.db")
    before = (elsewhere / "a.db").read_bytes()
    restored = trainer("restore", elsewhere / "a.db", data=elsewhere / "new")
    assert "Erasures, deactivations" in restored.output
    assert "kept at" not in restored.output
    assert (elsewhere / "a.db").read_bytes() == before
    new = app.extensions["school"] = School(elsewhere / "new", clock)
    assert rows(new, "SELECT * FROM marks") == rows(school, "SELECT * FROM marks")
    assert "/sign-in" in ana.get("/today").location
    assert rows(school, "SELECT count(*) FROM links") == [(1,)]
    assert rows(new, "SELECT * FROM links") == []
    again = Visitor(app)
    again.sign_in("ana")
    assert again.get(f"/sittings/{sitting}/record").status_code == 200
    new.db.close()


def test_a_restore_names_who_comes_back(school, visit, trainer, elsewhere):
    trainer("backup", elsewhere / "a.db")
    visit("ines").post("/people/2/erase", typed="beto")
    visit("carmen").post("/trainees/1/account/deactivate")
    school.db.close()
    assert (
        "ahora vuelven: ana, beto\n" in trainer("restore", elsewhere / "a.db", "--lang=es").output
    )


def _zeroed(path):
    content = path.read_bytes()
    path.write_bytes(content[:-4096] + bytes(4096))


def _foreign(path):
    path.unlink()
    query(path, "CREATE TABLE alembic_version AS SELECT '0003' AS version_num")


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda path: path.unlink(), "no file"),
        (lambda path: path.write_bytes(b""), "not a database of"),
        (lambda path: path.write_text("shopping list " * 99), "not a database of"),
        (_foreign, "not a database of"),
        (lambda path: os.truncate(path, path.stat().st_size // 2), "damaged or incomplete"),
        (lambda path: os.truncate(path, path.stat().st_size - 1), "damaged or incomplete"),
        (_zeroed, "damaged or incomplete"),
        (lambda path: query(path, "UPDATE alembic_version SET version_num = '9999'"), "newer"),
    ],
)
def test_a_bad_file_is_refused_and_nothing_changes(saved, trainer, tmp_path, spoil, said):
    spoil(saved)
    before = contents(tmp_path), contents(saved.parent)
    refused = trainer("restore", saved)
    assert (refused.exit_code, said in refused.output) == (1, True), refused.output
    assert (contents(tmp_path), contents(saved.parent)) == before


def test_a_restore_is_refused_while_an_idle_server_runs_and_not_after_a_kill(
    saved, trainer, tmp_path
):
    with served(data=tmp_path) as server:
        assert "Stop the server" in trainer("restore", saved).output
        assert not (tmp_path / "replaced").exists()
        server.process.kill()
        server.process.wait()
        assert trainer("restore", saved).exit_code == 0


@pytest.mark.parametrize("damaged", [False, True])
def test_what_is_replaced_is_kept_byte_for_byte_with_its_log(saved, trainer, tmp_path, damaged):
    source = shutil.copy(saved, saved.with_name("source.db"))
    as_after_a_kill(source, tmp_path, "UPDATE people SET name = 'Late'")
    if damaged:
        (tmp_path / "trainer.db").write_bytes(b"ruined" * 999)
    before = contents(tmp_path)
    assert set(before) == {"trainer.db", "trainer.db-wal"}
    for _ in range(2):
        assert "is kept at" in trainer("restore", saved).output
    first, _ = sorted((tmp_path / "replaced").iterdir())
    assert contents(first) == before
    assert query(tmp_path / "trainer.db", NAME) == [("Ana",)]
    if not damaged:
        assert trainer("restore", first / "trainer.db").exit_code == 0
        assert query(tmp_path / "trainer.db", NAME) == [("Late",)]


def test_a_restore_cut_at_any_step_leaves_the_old_data_or_the_new(saved, trainer, monkeypatch):
    class Killed(BaseException):
        pass

    def until(steps, real):
        def step(*arguments):
            if next(steps) == cut:
                raise Killed
            return real(*arguments)

        return step

    outcomes = []
    for cut in range(30):
        (data := saved.with_name(str(cut))).mkdir()
        source = shutil.copy(saved, saved.with_name(f"source{cut}.db"))
        as_after_a_kill(source, data, "UPDATE people SET name = 'Late'")
        with monkeypatch.context() as patch:
            steps = count()
            patch.setattr(Path, "replace", until(steps, Path.replace))
            patch.setattr(os, "fsync", until(steps, os.fsync))
            try:
                trainer("restore", saved, data=data)
                break
            except Killed:
                pass
        SqliteDatabase(data / "trainer.db").close()
        kept = [query(each, NAME)[0][0] for each in data.glob("replaced/*/trainer.db")]
        outcomes.append((query(data / "trainer.db", NAME)[0][0], *kept))
    assert len(outcomes) >= 8
    assert set(outcomes) == {("Late",), ("Ana", "Late")}


def test_a_database_that_cannot_be_moved_is_not_replaced_later(
    saved, trainer, tmp_path, monkeypatch
):
    query(tmp_path / "trainer.db", "UPDATE people SET name = 'Late'")
    real = Path.replace

    def as_on_windows(path, target):
        if path.name == "trainer.db":
            raise PermissionError(13, "used by another process")
        return real(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", as_on_windows)
        assert "another process" in trainer("restore", saved).output
    SqliteDatabase(tmp_path / "trainer.db").close()
    assert query(tmp_path / "trainer.db", NAME) == [("Late",)]


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() != 0, reason="needs root")
def test_root_restores_for_the_folders_owner(saved, trainer, elsewhere):
    (data := elsewhere / "service").mkdir()
    os.chown(data, 4321, 4321)
    for file in (elsewhere / "mistyped.db", saved):
        trainer("restore", file, data=data)
        assert {each.stat().st_uid for each in data.rglob("*")} == {4321}

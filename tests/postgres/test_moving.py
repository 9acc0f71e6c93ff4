"""`trainer move-to-postgres`, and what happens to those who come before it or after."""

import re
import secrets
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from difflib import ndiff

import pytest
from click.testing import CliRunner

from tests.serving import built_demo
from tests.web.house_forms import soup
from tests.web.visitors import Visitor, rows, words
from trainer.cli import main
from trainer.school import School, people
from trainer.store.database import UnusableDatabaseError, transfer
from trainer.store.people import Role
from trainer.store.personal import tables
from trainer.web.app import create_app

_LEFT_OUT = re.compile("xlsx|/authenticator")  # the first is slow; the second draws a new key


def move(folder, url, *options):
    env = {"TRAINER_DATA": str(folder), "DATABASE_URL": url}
    return CliRunner().invoke(main, ["move-to-postgres", *options], env=env, catch_exceptions=False)


def in_the_file(folder, *statements):
    with closing(sqlite3.connect(folder / "trainer.db")) as db, db:
        return [db.execute(each).fetchall() for each in statements]


def content(folder):
    return in_the_file(folder, *(f'SELECT * FROM "{table.name}"' for table in tables()))


@pytest.fixture
def folder(cast_folder, tmp_path):
    shutil.copy(cast_folder / "trainer.db", tmp_path)
    return tmp_path


@pytest.fixture
def opened(clock):
    schools = []

    def school(folder, url=None):
        schools.append(School(folder, clock, url))
        return schools[-1]

    yield school
    for each in schools:
        each.db.close()


def signed_in(app, school, username):
    app.extensions["school"] = school
    browser = Visitor(app)
    assert browser.sign_in(username).status_code == 303
    return browser


def entered(app, school, role):
    app.extensions["school"] = school
    browser = Visitor(app)
    assert browser.post("/demo", role=role).status_code == 303
    return browser


def pages_of(browser):
    """The text of one page of each kind that links lead to, by its address."""
    with browser.client.session_transaction() as cookie:
        cookie.pop("area", None)  # or it would start where the last walk ended
    found, kinds, waiting = {}, set(), ["/"]
    while waiting:
        path = waiting.pop(0)
        if (kind := re.sub(r"\d+|(?<==)[^&]*|(?<=/handbook)/.*", "", path)) not in kinds:
            kinds.add(kind)
            response = browser.get(path, follow_redirects=True)
            assert response.status_code < 500, path
            if response.mimetype == "text/csv":
                found[path] = response.text
            elif response.mimetype == "text/html":
                found[path] = words(response)
                links = (each["href"] for each in soup(response).select('a[href^="/"]'))
                waiting += [each.partition("#")[0] for each in links if not _LEFT_OUT.search(each)]
    return found


def test_the_demo_shows_the_same_pages_afterwards_and_takes_answers(
    tmp_path, empty_url, opened, clock, monkeypatch
):
    shutil.copy(built_demo(), tmp_path)
    clock.moment = datetime.now(UTC)
    school = opened(tmp_path)
    app = create_app(school, "a key for tests", demo=True)
    browsers = [entered(app, school, role) for role in Role]
    monkeypatch.setattr(secrets, "randbits", lambda bits: 1)  # a preview shuffles its options
    pages_of(browsers[0])  # opening a comment changes the trainee's first page
    before = list(map(pages_of, browsers))
    assert sum(map(len, before)) > 100
    [[(marks,)]] = in_the_file(tmp_path, "SELECT count(*) FROM marks")

    result = move(tmp_path, empty_url)
    assert result.exit_code == 0, result.output
    assert f" {marks:,}  marks\n" in result.output
    moved = app.extensions["school"] = opened(tmp_path, empty_url)
    differences = {
        path: [each for each in ndiff(text.split(), after.get(path, "").split()) if each[0] in "+-"]
        for shown, after in zip(before, map(pages_of, browsers), strict=True)
        for path, text in shown.items()
        if after.get(path) != text
    }
    assert not differences
    trainee = entered(app, moved, Role.TRAINEE)
    answered = trainee.items(trainee.sit("totals"))
    assert rows(moved, "SELECT count(*) FROM marks") == [(marks + len(answered),)]


def test_a_server_left_on_the_file_saves_nothing_and_its_answer_can_be_sent_again(
    folder, empty_url, opened, shared_app
):
    ana = signed_in(shared_app, opened(folder), "ana")
    sitting = ana.start("totals")
    first, second, *_ = ana.items(sitting)
    assert ana.answer(sitting, first).status_code == 200
    assert move(folder, empty_url).exit_code == 0

    refused = ana.answer(sitting, second)
    assert (refused.status_code, refused.text[:9]) == (503, "Not saved")
    moved = shared_app.extensions["school"] = opened(folder, empty_url)
    assert ana.answer(sitting, second).status_code == 200
    assert rows(moved, "SELECT number FROM answers ORDER BY id") == [(1,), (2,)]


def test_nothing_can_be_written_to_the_file_while_it_is_copied(folder, empty_url):
    def try_to_write(table, count):
        with closing(sqlite3.connect(folder / "trainer.db", timeout=0)) as db:
            with pytest.raises(sqlite3.OperationalError, match="locked"):
                db.execute("UPDATE people SET name = 'Late'")
            tried.append(table)

    tried = []
    transfer.move(folder, empty_url, try_to_write)
    assert len(tried) == len(tables())


def test_the_file_is_kept_whole_and_opens_again_only_when_the_move_is_undone(
    folder, empty_url, empty, opened
):
    before = content(folder), in_the_file(folder, "SELECT sql FROM sqlite_master")
    move(folder, empty_url)
    assert content(folder) == before[0]
    with pytest.raises(UnusableDatabaseError, match=f"moved to .*{empty}.*Set DATABASE_URL"):
        opened(folder)
    assert "was moved" in move(folder, empty_url).output

    assert move(folder, None, "--undo").exit_code == 0
    assert (content(folder), in_the_file(folder, "SELECT sql FROM sqlite_master")) == before
    assert people.add(opened(folder), "eva", "Eva", {Role.TRAINEE})[0].id == 7
    assert "nothing to undo" in move(folder, None, "--undo").output


def test_new_rows_follow_the_old_and_no_spent_id_is_used_again(
    folder, empty_url, opened, shared_app
):
    spent = (
        "SELECT seq, (SELECT count(*) FROM sign_ins) FROM sqlite_sequence WHERE name = 'sign_ins'"
    )
    assert in_the_file(folder, spent) == [[(6, 0)]]
    move(folder, empty_url)
    school = opened(folder, empty_url)
    signed_in(shared_app, school, "ana")
    assert rows(school, "SELECT id FROM sign_ins") == [(7,)]
    assert people.add(school, "eva", "Eva", {Role.TRAINEE})[0].id == 7


def test_odd_values_in_the_file_arrive(folder, empty_url, opened):
    in_the_file(
        folder,
        "UPDATE groups SET name = 'a' || char(0) || 'b', version = 1 << 40 WHERE id = 1",
        "UPDATE groups SET name = printf('%.500c', 'x') WHERE id = 2",
        r"""UPDATE casino SET hidden = '["\u0000", "\ud800"]'""",
    )
    assert move(folder, empty_url).exit_code == 0
    school = opened(folder, empty_url)
    held = rows(school, "SELECT name, version FROM groups ORDER BY id")
    assert held == [("a\N{REPLACEMENT CHARACTER}b", 2**40), ("x" * 500, 1)]


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        ("UPDATE groups SET version = 1.5", "copy of groups differs"),
        ("INSERT INTO roles VALUES (999, 'admin')", "violates foreign key"),
    ],
)
def test_a_copy_that_is_not_exact_is_dropped_and_the_file_stays_in_use(
    folder, empty_url, server, empty, opened, damage, says
):
    in_the_file(folder, damage)
    result = move(folder, empty_url)
    assert result.exit_code == 1
    assert says in result.output
    assert "nothing was moved" in result.output.lower()
    assert server.sql("SELECT count(*) FROM people", empty) == [(0,)]
    assert people.add(opened(folder), "eva", "Eva", {Role.TRAINEE})


def test_a_database_in_use_is_not_moved_into(school, school_url, cast_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("other")
    shutil.copy(cast_folder / "trainer.db", folder)
    people.add(school, "eva", "Eva", {Role.TRAINEE})
    result = move(folder, school_url)
    assert (result.exit_code, "is not empty" in result.output) == (1, True)
    assert rows(school, "SELECT count(*) FROM people") == [(7,)]
    School(folder).db.close()


def test_it_says_what_it_lacks(tmp_path, empty_url):
    assert "Set DATABASE_URL" in move(tmp_path, None).output
    assert "nothing to move" in move(tmp_path, empty_url).output
    assert not (tmp_path / "trainer.db").exists()


def test_an_empty_database_is_not_served_in_place_of_the_casinos(folder, empty_url, server, opened):
    with pytest.raises(UnusableDatabaseError, match=r"is empty.*run `trainer move-to-postgres`"):
        opened(folder, empty_url)
    assert move(folder, empty_url).exit_code == 0
    with (
        server.database() as mistaken,
        pytest.raises(UnusableDatabaseError, match=r"is empty.*check DATABASE_URL"),
    ):
        opened(folder, server.url(mistaken))


def test_nor_is_an_empty_file_when_the_address_is_forgotten(school, tmp_path):
    with pytest.raises(UnusableDatabaseError, match="Set DATABASE_URL"):
        School(tmp_path)
    assert not (tmp_path / "trainer.db").exists()
    assert "s3cret" not in (tmp_path / "postgresql.txt").read_text()


def test_nor_a_file_left_from_a_trial(tmp_path, empty_url, opened):
    opened(tmp_path)
    opened(tmp_path, empty_url)
    with pytest.raises(UnusableDatabaseError, match="Set DATABASE_URL"):
        opened(tmp_path)


def test_nor_another_empty_database(school, tmp_path, empty_url):
    with pytest.raises(UnusableDatabaseError, match="check DATABASE_URL"):
        School(tmp_path, url=empty_url)


def test_the_folder_remembers_the_move_when_its_file_is_deleted(folder, empty_url, server, opened):
    move(folder, empty_url)
    (folder / "trainer.db").unlink()
    with pytest.raises(UnusableDatabaseError, match="Set DATABASE_URL"):
        opened(folder)
    with (
        server.database() as mistaken,
        pytest.raises(UnusableDatabaseError, match=r"is empty.*check DATABASE_URL"),
    ):
        opened(folder, server.url(mistaken))
    assert rows(opened(folder, empty_url), "SELECT count(*) FROM people") == [(6,)]


def test_after_an_undo_the_copy_that_was_left_behind_is_not_served(folder, empty_url, opened):
    move(folder, empty_url)
    move(folder, empty_url, "--undo")
    with pytest.raises(UnusableDatabaseError, match=r"Both .* hold people"):
        opened(folder, empty_url)
    assert people.add(opened(folder), "eva", "Eva", {Role.TRAINEE})

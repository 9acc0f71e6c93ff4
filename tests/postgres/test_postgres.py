"""What the use cases assume of a database holds here too, and a bad address is explained."""

import subprocess
import sys
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psycopg
import pytest
from sqlalchemy import func, select, update
from sqlalchemy.exc import IntegrityError

from tests.exams.desk import Sitter, amounts, publish
from tests.messages import ROOT
from tests.postgres.server import PASSWORD, throwaway_server
from tests.stored import stored_bytes
from tests.web import visitors
from tests.web.visitors import Visitor, rows
from trainer.school import School, links, people
from trainer.store import groups, houses, schema
from trainer.store.database import UnusableDatabaseError, postgres
from trainer.store.database.postgres import PostgresDatabase
from trainer.store.people import Role

TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
_OPEN_A_SCHOOL = """
import pathlib, sys, trainer.school
trainer.school.School(pathlib.Path(sys.argv[2]), url=sys.argv[1]).db.close()
"""


@pytest.fixture
def other(school_url):
    """It shares nothing with the school but the database, like another process."""
    with closing(PostgresDatabase(school_url)) as database:
        yield database


def test_writers_take_turns_and_each_sees_what_the_last_one_did(school, other):
    def count_to_twenty(database):
        for _ in range(20):
            with database.writing() as db:
                db.execute(update(houses.casinos).values(changes=houses.changes(db) + 1))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count_to_twenty, [school.db, other] * 2))
    assert rows(school, "SELECT changes FROM casino") == [(80,)]


def test_a_snapshot_sees_one_moment_and_holds_up_no_writer(school, other):
    with school.db.snapshot() as db:
        before = houses.changes(db)
        with other.writing() as writer:
            houses.count_a_change(writer)
        assert houses.changes(db) == before
    assert rows(school, "SELECT changes FROM casino") == [(before + 1,)]


def test_one_casinos_writer_does_not_hold_up_anothers(school, empty_url):
    with (
        school.db.writing(),
        closing(PostgresDatabase(empty_url)) as second,
        second.writing() as db,
    ):
        assert groups.every(db) == []


def test_commits_wait_for_the_disk_though_the_server_says_otherwise(school, server):
    assert server.sql("SHOW synchronous_commit") == [("off",)]
    assert rows(school, "SHOW synchronous_commit") == [("on",)]


def test_a_writer_kept_waiting_is_told_not_saved_and_a_retry_works(
    raul, ana, school, other, monkeypatch
):
    publish(raul, amounts(school, 1))
    sitter = Sitter(ana)
    monkeypatch.setattr(postgres, "BUSY_SECONDS", 0.05)
    with other.writing():
        refused = sitter.write(1, "1", stamp=5)
    assert (refused.status_code, refused.text[:9]) == (503, "Not saved")
    assert sitter.write(1, "1", stamp=5).status_code == 200
    assert rows(school, "SELECT count(*) FROM exam_answers") == [(1,)]


def test_a_failure_that_is_swallowed_cannot_pass_for_a_commit(school):
    def carry_on_regardless():
        with school.db.writing() as db:
            houses.count_a_change(db)
            with suppress(IntegrityError):
                db.execute(schema.roles.insert(), {"person_id": 999, "role": "admin"})

    with pytest.raises(RuntimeError, match="nothing in its transaction was saved"):
        carry_on_regardless()


def test_values_are_held_sorted_and_summed_as_in_sqlite(school):
    names, c = ["Zeta", "alfa", "ñu", "Ébano" * 100, "♠🂡"], groups.groups.c
    with school.db.writing() as db:
        ids = [groups.add(db, name, "ours") for name in names]
        db.execute(update(groups.groups).where(c.id.in_(ids)).values(version=2**40))
        ours = select(c.name).filter_by(house="ours")
        assert db.scalars(ours.order_by(c.name)).all() == sorted(names)
        total = db.scalar(ours.with_only_columns(func.sum(c.version)))
        assert (type(total), total) == (int, 5 * 2**40)
        assert db.scalar(ours.where(c.id == 2**62)) is None
        assert db.scalar(ours.where(c.name == "a\0b")) is None


def test_every_column_is_as_roomy_as_in_sqlite(school):
    narrow = (
        "SELECT table_name, column_name FROM information_schema.columns "
        "WHERE table_schema = 'public' AND (data_type IN ('integer', 'character varying') "
        "OR data_type = 'text' AND collation_name IS DISTINCT FROM 'C')"
    )
    assert rows(school, narrow) == []


def test_a_rewrite_drops_old_text_or_says_that_it_could_not(school, other, tmp_path):
    def rename(name):
        with school.db.writing() as db:
            db.execute(update(groups.groups).values(name=name))
            db.exec_driver_sql("ANALYZE groups")

    rename("Quiroga")
    with other.snapshot() as db:
        houses.changes(db)
        rename("Erased")
        assert not school.db.rewrite([groups.groups])
    assert b"Quiroga" in stored_bytes(school, tmp_path)
    assert school.db.rewrite([groups.groups])
    assert b"Quiroga" not in stored_bytes(school, tmp_path)


def test_the_history_cannot_be_truncated(school):
    with pytest.raises(IntegrityError, match="never edited"), school.db.writing() as db:
        db.exec_driver_sql("TRUNCATE history CASCADE")


def test_servers_that_start_together_migrate_once(empty_url, server, empty, tmp_path):
    command = [sys.executable, "-c", _OPEN_A_SCHOOL, empty_url, tmp_path]
    waiting = (
        f"SELECT 1 FROM pg_stat_activity WHERE datname = '{empty}' AND wait_event = 'advisory'"
    )
    with psycopg.connect(empty_url) as gate:
        gate.execute(f"SELECT pg_advisory_xact_lock({postgres.WRITER_LOCK})")
        started = [subprocess.Popen(command, cwd=ROOT) for _ in range(2)]
        give_up = time.monotonic() + 60
        while len(server.sql(waiting)) < 2:
            assert time.monotonic() < give_up
            time.sleep(0.1)
    assert [each.wait(120) for each in started] == [0, 0]
    assert server.sql("SELECT count(*) FROM casino", empty) == [(1,)]


def test_a_database_from_a_newer_release_is_refused_untouched(server, empty, empty_url):
    server.sql("CREATE TABLE alembic_version AS SELECT '9999' AS version_num", empty)
    server.sql("ALTER TABLE alembic_version OWNER TO trainer", empty)
    with pytest.raises(UnusableDatabaseError, match="newer release"):
        PostgresDatabase(empty_url)
    assert server.sql(TABLES, empty) == [("alembic_version",)]
    assert server.sql("TABLE alembic_version", empty) == [("9999",)]


def test_another_programs_database_is_refused_untouched(server, empty, empty_url):
    server.sql("CREATE TABLE payroll (id integer)", empty)
    with pytest.raises(UnusableDatabaseError, match="another program's tables"):
        PostgresDatabase(empty_url)
    assert server.sql(TABLES, empty) == [("payroll",)]


def test_a_database_that_cannot_hold_every_letter_is_refused(server):
    with (
        server.database("TEMPLATE template0 ENCODING LATIN1") as name,
        pytest.raises(UnusableDatabaseError, match="encoding UTF8"),
    ):
        PostgresDatabase(server.url(name))


def test_the_short_scheme_works_too(empty_url, empty):
    database = PostgresDatabase(empty_url.replace("postgresql://", "postgres://"))
    assert empty in database.name
    assert "s3cret" not in database.name


@pytest.mark.parametrize(
    ("url", "says"),
    [
        ("mysql://trainer:{secret}@/casino", "should read postgresql://"),
        ("dbname=casino host={socket} password={secret}", "should read postgresql://"),
        ("postgresql://trainer:{secret}@/?host={socket}", "should read postgresql://"),
        ("postgresql://trainer:{secret}%zz@/casino?host={socket}", "%25"),
        ("postgresql://trainer:a@{secret}@127.0.0.1/casino", "%40"),
        ("postgresql://127.0.0.1:{secret}/x@127.0.0.1/casino", "%2F"),
        ("postgresql://trainer:{secret}@/casino?host={socket}/none", "Is the server running"),
        ("postgresql://trainer:{secret}@/casino?host={socket}", "authentication failed"),
    ],
)
def test_a_bad_address_is_explained_without_its_password(server, url, says):
    secret = PASSWORD[:6]
    with pytest.raises(UnusableDatabaseError, match=says) as refusal:
        PostgresDatabase(url.format(secret=secret, socket=server.folder))
    assert secret not in "".join(traceback.format_exception(refusal.value))


def test_a_missing_driver_is_named_with_its_cure(monkeypatch, empty_url):
    monkeypatch.delitem(sys.modules, "trainer.store.database.postgres_dialect", raising=False)
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(UnusableDatabaseError, match=r"pip install .*\[postgres\]"):
        PostgresDatabase(empty_url)


def test_the_app_outlives_a_crash_of_the_database_server(shared_app, tmp_path):
    with throwaway_server() as own, own.database() as name:
        school = shared_app.extensions["school"] = School(tmp_path, url=own.url(name))
        _, link = people.add(school, "ana", "Ana", {Role.TRAINEE})
        links.use_link(school, link, visitors.PASSWORD)
        ana = Visitor(shared_app)
        ana.sign_in("ana")
        sitting = ana.start("totals")
        first, second, third, *_ = ana.items(sitting)
        assert ana.answer(sitting, first).status_code == 200

        own.stop()
        own.start()
        assert ana.answer(sitting, second).status_code == 200

        own.stop()
        try:
            refused, page = ana.answer(sitting, third), ana.get("/")
        finally:
            own.start()
        assert (refused.status_code, refused.text[:9]) == (503, "Not saved")
        assert page.status_code == 503
        assert ana.answer(sitting, third).status_code == 200
        assert rows(school, "SELECT number FROM answers ORDER BY id") == [(1,), (2,), (3,)]
        school.db.close()

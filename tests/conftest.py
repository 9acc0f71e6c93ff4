import gc
import os
import secrets
import shutil
from contextlib import closing, contextmanager, nullcontext
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from tests.postgres.server import shared_server
from tests.web.visitors import PASSWORD, Visitor
from trainer.school import School, access, links, people
from trainer.store import groups
from trainer.store.database.postgres import PostgresDatabase
from trainer.store.people import Role
from trainer.web.app import create_app

# No test, and no process that one starts, may reach a real casino's database.
os.environ.pop("DATABASE_URL", None)
POSTGRES = shared_server()
collect_ignore = ["browser"] if POSTGRES else ["postgres"]

CAST = {
    "ana": {Role.TRAINEE},
    "beto": {Role.TRAINEE},
    "carmen": {Role.SUPERVISOR},
    "raul": {Role.PIT_BOSS},
    "ines": {Role.ADMIN},
    "dora": {Role.SUPERVISOR},
}
# Their trainees and supervisors. Dora is the supervisor of another group.
GROUPS = {"Mornings": ([1, 2], [3]), "Nights": ([], [6])}


class Clock:
    def __init__(self):
        self.moment = datetime(2030, 1, 7, 9, tzinfo=UTC)

    def __call__(self):
        return self.moment

    def advance(self, **span):
        self.moment += timedelta(**span)


def pytest_configure(config):
    config.addinivalue_line("markers", "sqlite_only: left out of the run on PostgreSQL")


def pytest_collection_modifyitems(config, items):
    """On PostgreSQL, only its own tests and those that use a school."""
    if POSTGRES:
        config.hook.pytest_deselected(items=[each for each in items if not _suits_postgres(each)])
        items[:] = filter(_suits_postgres, items)


def _suits_postgres(item):
    wanted = "school" in item.fixturenames or item.path.parent.name == "postgres"
    return wanted and not item.get_closest_marker("sqlite_only")


def pytest_runtest_call(item):
    if POSTGRES and "school" in item.funcargs:
        assert isinstance(item.funcargs["school"].db, PostgresDatabase)


def _take_on_the_cast(school):
    for username, roles in CAST.items():
        _, link = people.add(school, username, username.title(), roles)
        access.sign_out(school, links.use_link(school, link, PASSWORD))
    with school.db.writing() as db:
        for name, (trainees, supervisors) in GROUPS.items():
            group_id = groups.add(db, name, "progressive")
            groups.join(db, group_id, Role.TRAINEE, trainees)
            groups.join(db, group_id, Role.SUPERVISOR, supervisors)
    school.db.close()


@pytest.fixture(scope="session")
def cast_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cast")
    _take_on_the_cast(School(folder, Clock()))
    return folder


@pytest.fixture(scope="session")
def copy_of_the_cast(cast_folder, tmp_path_factory):
    """`with copy_of_the_cast(folder) as url` gives a school's data, on this run's database."""

    def in_sqlite(folder):
        shutil.copy(cast_folder / "trainer.db", folder)
        return nullcontext()

    @contextmanager
    def in_postgres(folder):
        with POSTGRES.database(f"TEMPLATE {template} STRATEGY file_copy") as name:
            yield POSTGRES.url(name)

    with POSTGRES.database() if POSTGRES else nullcontext() as template:
        if POSTGRES:
            folder = tmp_path_factory.mktemp("template")
            _take_on_the_cast(School(folder, Clock(), POSTGRES.url(template)))
        yield in_postgres if POSTGRES else in_sqlite


@pytest.fixture(autouse=True, scope="module")
def short_collections():
    """Walking all that earlier modules left behind can stall a test past a server's time limit."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def seeded_sittings(monkeypatch):
    """So that a failure can be repeated. Tokens do not come from here."""
    monkeypatch.setattr(secrets, "randbits", Random(1).getrandbits)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def school_url(copy_of_the_cast, tmp_path):
    """None on SQLite. `School(tmp_path, clock, school_url)` is the same school, opened again."""
    with copy_of_the_cast(tmp_path) as url:
        yield url


@pytest.fixture
def school(school_url, tmp_path, clock):
    """A school with the standing cast in it."""
    school = School(tmp_path, clock, school_url)
    with closing(school.db):
        yield school


@pytest.fixture(scope="session")
def shared_app(cast_folder):
    """Compiling the templates is most of the cost of an app, so the tests share one."""
    school = School(cast_folder)
    school.db.close()
    app = create_app(school, "a key for tests")
    app.testing = True
    return app


@pytest.fixture
def app(shared_app, school):
    shared_app.extensions["school"] = school
    return shared_app


@pytest.fixture
def visit(app):
    """`visit("ana")` is Ana, signed in in a browser of her own; `visit()` is an outsider."""

    def visitor(username=None):
        browser = Visitor(app)
        if username:
            assert browser.sign_in(username).status_code == 303
        return browser

    return visitor


@pytest.fixture
def ana(visit):
    return visit("ana")


@pytest.fixture
def carmen(visit):
    return visit("carmen")


@pytest.fixture
def raul(visit):
    return visit("raul")

import secrets
import shutil
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from tests.web.visitors import PASSWORD, Visitor
from trainer.school import School, access, people
from trainer.store import groups
from trainer.store.people import Role
from trainer.web.app import create_app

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


@pytest.fixture(scope="session")
def cast_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cast")
    school = School(folder, Clock())
    for username, roles in CAST.items():
        _, link = people.add(school, username, username.title(), roles)
        access.sign_out(school, access.use_link(school, link, PASSWORD))
    with school.db.writing() as db:
        for name, (trainees, supervisors) in GROUPS.items():
            group_id = groups.add(db, name, "progressive")
            groups.join(db, group_id, Role.TRAINEE, trainees)
            groups.join(db, group_id, Role.SUPERVISOR, supervisors)
    school.db.close()
    return folder


@pytest.fixture(autouse=True)
def seeded_sittings(monkeypatch):
    """So that a failure can be repeated. Tokens do not come from here."""
    monkeypatch.setattr(secrets, "randbits", Random(1).getrandbits)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def school(cast_folder, tmp_path, clock):
    """A school with the standing cast in it."""
    shutil.copy(cast_folder / "trainer.db", tmp_path)
    school = School(tmp_path, clock)
    yield school
    school.db.close()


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

"""What leads a new casino's admin to its first class."""

from contextlib import closing

import pytest

from tests.web.house_forms import soup
from tests.web.test_signing_in import NEW
from tests.web.visitors import Visitor, rows
from trainer.school import School, links, people, slips
from trainer.school.rules import casino
from trainer.store import groups
from trainer.store.people import Role

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def school(tmp_path, clock):
    with closing((empty := School(tmp_path, clock)).db):
        yield empty


def first_admin(app, school, **fields):
    admin, link = Visitor(app), f"/link/{links.first_admin_link(school)}"
    return admin, admin.post(link, username="ines", name="Inés", **NEW, **fields).location


def next_step(visitor):
    link = soup(visitor.get("/account")).select_one("[aria-current=step] a")
    return link and link["href"]


def add_a_class(school):
    ana, link = people.add(school, "ana", "Ana", {Role.TRAINEE})
    with school.db.writing() as db:
        groups.join(db, groups.add(db, "Mornings", "progressive"), Role.TRAINEE, [ana.id])
    return ana, link


def test_one_person_can_take_every_step(app, school):
    ines, lands_at = first_admin(app, school, all_roles="y")
    assert len(rows(school, "SELECT * FROM roles")) == 3
    assert lands_at == next_step(ines) == "/desk"
    casino.skip_set_up(school)
    assert next_step(ines) == "/floor/groups"
    ana, _ = add_a_class(school)
    assert next_step(ines) == "/people/groups/1"  # she does not supervise it
    assert "--classroom" in ines.read("/account")
    slips.for_person(school, people.find(school, 1), ana.id)
    assert next_step(ines) is None


def test_an_admin_alone_is_told_to_add_a_pit_boss_until_a_trainee_has_come_in(app, school):
    ines, _ = first_admin(app, school)
    assert rows(school, "SELECT role FROM roles") == [("admin",)]
    bo = Visitor(app)
    bo.post(f"/link/{people.add(school, 'bo', 'Bo', {Role.TRAINEE, Role.SUPERVISOR})[1]}", **NEW)
    assert (next_step(ines), next_step(bo)) == ("/people", None)
    links.use_link(school, add_a_class(school)[1], NEW["password"])
    assert next_step(ines) is None

"""Every route, as every kind of visitor."""

from importlib import import_module
from pathlib import Path

import pytest

from tests.conftest import CAST
from tests.web.visitors import rows
from trainer.store import people
from trainer.store.people import Role

# Each has WHO_GETS_IN, `prepare(visit)` to make what its routes name, and perhaps a FORM to post.
AREAS = {
    path.stem: import_module(f"tests.web.access.{path.stem}")
    for path in sorted(Path(__file__).with_name("access").glob("*.py"))
}
ROUTES = [route.split() for area in AREAS.values() for route in area.WHO_GETS_IN]
PUBLIC = {"entry.sign_in", "entry.sign_out", "entry.link", "entry.choose_language", "static"}


def test_every_route_is_listed_here(app):
    urls = app.url_map.bind("localhost")
    listed = {(method, urls.match(path.partition("?")[0], method)[0]) for method, path in ROUTES}
    assert listed == {
        (method, rule.endpoint)
        for rule in app.url_map.iter_rules()
        for method in rule.methods & {"GET", "POST"}
        if rule.endpoint not in PUBLIC
    }


@pytest.mark.parametrize("who", [*CAST, None])
@pytest.mark.parametrize("area", AREAS.values(), ids=AREAS)
def test_each_route_is_open_only_to_its_people(visit, area, who):
    area.prepare(visit)
    visitor, form = visit(who), getattr(area, "FORM", {})
    got_in = set()
    for route in area.WHO_GETS_IN:
        method, path = route.split()
        response = visitor.get(path) if method == "GET" else visitor.post(path, **form)
        assert response.status_code < 500
        if response.status_code not in (403, 404) and "/sign-in" not in (response.location or ""):
            got_in.add(route)
    assert got_in == {route for route, people in area.WHO_GETS_IN.items() if who in people}


@pytest.mark.parametrize("token", ["", "made-up", "somebody else's"])
def test_a_foreign_form_changes_nothing(visit, school, token):
    ines = visit("ines")
    with school.db.writing() as db:
        people.set_roles(db, people.id_of(db, "ines"), Role)
    token = visit("ana").token if token == "somebody else's" else token
    before = rows(school, "SELECT * FROM people")
    form = {"csrf_token": token, "username": "eve", "name": "Eve", "roles": "admin"}
    for method, path in ROUTES:
        if method == "POST":
            assert ines.client.post(path, data=form).status_code == 400
    assert rows(school, "SELECT * FROM people") == before
    assert rows(school, "SELECT * FROM sittings") == []


def test_a_form_from_an_earlier_sign_in_is_stale(visit):
    ana = visit("ana")
    old = ana.token
    ana.sign_in("ana")
    response = ana.client.post("/house", data={"csrf_token": old, "house": "european"})
    assert response.status_code == 400
    assert "nothing was changed" in response.text


def test_a_supervisor_does_not_see_the_practice_of_staff(visit):
    sitting = visit("raul").sit("cut")
    carmen = visit("carmen")
    assert carmen.get(f"/sittings/{sitting}/record").status_code == 404
    assert carmen.get("/trainees/4").status_code == 404


def test_the_real_app_has_no_one_click_entry(visit):
    assert visit().post("/demo", role="admin").status_code == 404


@pytest.mark.parametrize(
    "path", ["/sittings/" + "9" * 30, "/handbook/nowhere", "/progress?house=x"]
)
def test_an_address_that_names_nothing_is_not_found(visit, path):
    assert visit("ana").get(path).status_code == 404


def test_pages_are_not_cached_or_framed(visit):
    headers = visit("ana").get("/drills").headers
    assert headers["Cache-Control"] == "no-store"
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]

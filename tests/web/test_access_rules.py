"""Every route, as every kind of visitor."""

import re

import pytest

from tests.conftest import CAST
from tests.web.visitors import rows

EVERYONE = set(CAST)
# Ana is person 1, and has answered sitting 1; sitting 2 is her practice table.
WHO_GETS_IN = {
    "GET /": EVERYONE,
    "GET /account": EVERYONE,
    "POST /account": EVERYONE,
    "POST /account/sign-ins/1/end": EVERYONE,
    "GET /drills": EVERYONE,
    "POST /house": EVERYONE,
    "POST /drills/progressive/cut": EVERYONE,
    "GET /handbook": EVERYONE,
    "GET /handbook/progressive": EVERYONE,
    "GET /handbook/progressive/ace-table": EVERYONE,
    "GET /progress": EVERYONE,
    "GET /today": EVERYONE,
    "POST /today/sprint": EVERYONE,
    "GET /table": EVERYONE,
    "POST /table": EVERYONE,
    "GET /table/2": {"ana"},
    "POST /table/2/answers/1": {"ana"},
    "POST /table/2/undo/1": {"ana"},
    "POST /table/2/close": {"ana"},
    "GET /sittings/1": {"ana"},
    "POST /sittings/1/answers/1": {"ana"},
    "GET /sittings/1/record": {"ana", "carmen"},
    "GET /sittings/1/record/1": {"ana", "carmen"},
    "GET /trainees": {"carmen"},
    "GET /trainees/1": {"carmen"},
    "GET /people": {"ines"},
    "POST /people": {"ines"},
    "GET /people/1": {"ines"},
    "POST /people/1": {"ines"},
    "POST /people/1/link": {"ines"},
    "POST /people/1/sign-out": {"ines"},
}
PUBLIC = {"entry.sign_in", "entry.sign_out", "entry.link", "entry.choose_language", "static"}


def test_every_route_is_listed_here(app):
    def example(rule):
        path = rule.rule.replace("<house>", "progressive").replace("<skill>", "cut")
        path = re.sub("<any.*?>", "sprint", path).replace("/table/<id:sitting_id>", "/table/2")
        return re.sub("<id:.*?>", "1", path)

    routes = {
        f"{method} {example(rule)}"
        for rule in app.url_map.iter_rules()
        for method in rule.methods & {"GET", "POST"}
        if rule.endpoint not in PUBLIC
    }
    assert routes == set(WHO_GETS_IN)


@pytest.mark.parametrize("who", [*CAST, None])
def test_each_route_is_open_only_to_its_people(visit, who):
    ana = visit("ana")
    ana.answer(1, ana.items(ana.start("cut"))[0])
    ana.post("/table", mode="audition", players=1, phases="deal")
    visitor = visit(who)
    got_in = set()
    for route in WHO_GETS_IN:
        method, path = route.split()
        # Ending sign-in 1 signs Ana's first browser out, and not the one used here.
        response = visitor.get(path) if method == "GET" else visitor.post(path, house="european")
        assert response.status_code < 500
        if response.status_code not in (403, 404) and "/sign-in" not in (response.location or ""):
            got_in.add(route)
    assert got_in == {route for route, people in WHO_GETS_IN.items() if who in people}


@pytest.mark.parametrize("token", ["", "made-up", "somebody else's"])
def test_a_foreign_form_changes_nothing(visit, school, token):
    ines = visit("ines")
    token = visit("ana").token if token == "somebody else's" else token
    before = rows(school, "SELECT * FROM people")
    form = {"csrf_token": token, "username": "eve", "name": "Eve", "roles": "admin"}
    for route in WHO_GETS_IN:
        if route.startswith("POST"):
            assert ines.client.post(route.split()[1], data=form).status_code == 400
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

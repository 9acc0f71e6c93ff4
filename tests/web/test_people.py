import re

from tests.conftest import CAST
from tests.web.house_forms import soup
from tests.web.test_signing_in import NEW, is_in
from tests.web.visitors import rows, words

ANA = {"username": "ana", "name": "Ana", "roles": "trainee", "active": "y", "version": 1}


def link_in(response):
    return re.search(r"/link/[\w-]+", response.text)[0]


def test_an_added_person_chooses_a_password_through_a_link_that_works_once(visit):
    roles = ["trainee", "supervisor"]
    link = link_in(visit("ines").post("/people", username="Noe", name=" Noe  Paz ", roles=roles))
    noe = visit()
    assert "Welcome, Noe Paz" in noe.read(link)
    noe.post(link, **NEW)
    assert "Noe Paz" in noe.read("/account")
    assert visit().get(link).status_code == 404
    assert visit().sign_in("noe", NEW["password"]).status_code == 303


def test_an_empty_username_is_made_from_the_name_but_not_twice(visit):
    ines, form = visit("ines"), {"username": " ", "name": "Noé Paz", "roles": "supervisor"}
    assert "noe.paz" in words(ines.post("/people", **form))
    assert "Somebody has that username already." in words(ines.post("/people", **form))


def test_a_link_expires(visit, clock):
    link = link_in(visit("ines").post("/people/1/link"))
    clock.advance(days=7)
    assert visit().post(link, **NEW).status_code == 404


def test_a_refused_form_keeps_what_was_typed(visit, school):
    ines = visit("ines")
    taken = ines.post("/people", username="ANA", name="Another Ana", roles="trainee")
    assert "Somebody has that username already." in words(taken)
    assert 'value="Another Ana"' in taken.text
    assert "Choose at least one role." in words(ines.post("/people", username="bo", name="Bo"))
    grows = ines.post("/people", username="ﬃ" * 38, name="Bo", roles="trainee")
    assert "A username has 2 to 40 letters" in words(grows)
    assert ines.post("/people", username="bo", name="Bo", roles="king").status_code == 400
    assert len(rows(school, "SELECT * FROM people")) == len(CAST)


def test_a_name_stays_text(visit):
    visit("ines").post("/people/1", **{**ANA, "name": "<b>Ana</b> %(x)s {{7*7}}"})
    assert "<b>Ana</b> %(x)s {{7*7}}" in visit("carmen").read("/floor/review")


def test_a_lost_role_takes_effect_at_once(visit, carmen):
    visit("ines").post("/people/3", **{**ANA, "username": "carmen", "roles": "trainee"})
    assert carmen.get("/floor/groups").status_code == 403


def test_a_stale_edit_overwrites_nothing(visit, school):
    ines = visit("ines")
    ines.post("/people/1", **{**ANA, "name": "Ana First"})
    assert "changed meanwhile" in words(ines.post("/people/1", **{**ANA, "name": "Ana Second"}))
    assert rows(school, "SELECT name FROM people WHERE id = 1") == [("Ana First",)]


def test_an_inactive_person_is_shut_out_and_keeps_their_record(visit):
    ana, ines = visit("ana"), visit("ines")
    ana.sit("cut")
    link = link_in(ines.post("/people/1/link"))
    ines.post("/people/1", **{**ANA, "active": ""})
    assert not is_in(ana)
    assert ana.sign_in("ana").status_code == 400
    assert ana.get(link).status_code == 404
    assert "100%" in visit("carmen").read("/trainees/1")


def test_an_admin_can_sign_somebody_out(visit):
    ana = visit("ana")
    visit("ines").post("/people/1/sign-out")
    assert not is_in(ana)


def test_the_last_admin_stays(visit):
    ines = visit("ines")
    form = {**ANA, "username": "ines"}
    for change in ({"roles": "trainee"}, {"roles": "admin", "active": ""}):
        assert "always be an active admin" in words(ines.post("/people/5", **{**form, **change}))
    assert ines.get("/people").status_code == 200


def test_handing_over_the_keyboard_signs_the_admin_out_first(visit):
    ines = visit("ines")
    link = link_in(ines.post("/people", username="bo", name="Bo", roles="supervisor"))
    assert ines.post("/people/hand-over", code=link.removeprefix("/link/")).location == link
    assert not is_in(ines)
    assert "Welcome, Bo" in ines.read(link)


def test_a_spent_link_offers_the_sign_in_form(visit):
    link = link_in(visit("ines").post("/people/1/link"))
    visit().post(link, **NEW)
    page = visit().get(link)
    assert "has been used" in words(page)
    assert soup(page).select_one("form:has(#password)")["action"] == "/sign-in"

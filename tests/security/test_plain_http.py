import re

import pytest

from tests.security.ways_in import APP, on_the_wifi, paired_phone, pairing_code
from tests.web.house_forms import soup
from tests.web.test_access_rules import ROUTES
from tests.web.test_people import ANA, link_in
from tests.web.test_signing_in import NEW, is_in
from tests.web.visitors import PASSWORD, Visitor, rows, words
from trainer.school import School, links
from trainer.store import people
from trainer.store.people import Role

WARNING = "Staff: do not type your password here"


def test_only_a_trainees_password_is_accepted_over_the_wifi(visit):
    phone = on_the_wifi(visit())
    assert WARNING in phone.read("/sign-in")
    assert WARNING not in visit().read("/sign-in")
    for staff in ("carmen", "raul", "ines"):
        assert phone.sign_in(staff).status_code == 400
        assert not is_in(phone)
    assert phone.sign_in("ana").status_code == 303
    assert phone.post("/account", current=PASSWORD, **NEW).status_code == 303


def test_the_refusal_tells_nothing_and_costs_the_person_nothing(visit, school):
    phone = on_the_wifi(visit())
    right, wrong, unknown = (
        [words(phone.sign_in(*typed)) for _ in range(6)]
        for typed in (("carmen", PASSWORD), ("raul", "a guess"), ("nobody", PASSWORD))
    )
    assert right == wrong == unknown
    assert rows(school, "SELECT * FROM failed_tries WHERE person_id IS NOT NULL") == []
    assert is_in(visit("carmen"))


def test_a_staff_password_is_accepted_over_https(visit):
    phone, https = on_the_wifi(visit()), {"base_url": "https://localhost"}
    form = {"username": "ines", "password": PASSWORD, "csrf_token": phone.token}
    phone.client.post("/sign-in", data=form, headers={"Referer": "https://localhost/"}, **https)
    assert phone.get("/people", **https).status_code == 200
    assert phone.get("/people").status_code == 403
    assert "Pair a phone" not in phone.read("/account", **https)


def test_a_staff_link_shows_no_form_over_the_wifi_and_stays_good(visit):
    link, phone = link_in(visit("ines").post("/people/3/link")), on_the_wifi(visit())
    assert 'type="password"' not in phone.get(link).text
    assert "staff passwords are not accepted" in words(phone.post(link, **NEW))
    assert visit().post(link, **NEW).status_code == 303


def test_the_first_admin_is_not_made_over_the_wifi(app, tmp_path):
    (tmp_path / "new").mkdir()
    new = app.extensions["school"] = School(tmp_path / "new")
    link = f"/link/{links.first_admin_link(new)}"
    assert (
        on_the_wifi(Visitor(app)).post(link, username="eve", name="Eve", **NEW).status_code == 400
    )
    assert links.needs_an_admin(new)
    new.db.close()


def test_a_trainee_who_joins_the_staff_starts_afresh(visit):
    ana, ines = on_the_wifi(visit()), visit("ines")
    ana.sign_in("ana")
    old_link = link_in(ines.post("/people/1/link"))
    link = link_in(ines.post("/people/1", **{**ANA, "roles": ["trainee", "supervisor"]}))
    laptop = visit()
    assert not is_in(ana)
    assert laptop.sign_in("ana").status_code == 400
    assert laptop.get(old_link).status_code == 404
    laptop.post(link, **NEW)
    assert laptop.get("/floor/groups").status_code == 200


def test_a_scanned_code_asks_first_and_pairs_once(visit, carmen):
    code, phone = pairing_code(carmen), on_the_wifi(visit())
    assert "signed in as Carmen" in phone.read(f"/pair/{code}")
    assert not is_in(phone)
    phone.post("/pair", code=code.lower().replace("-", " "))
    assert "Ana" in phone.read("/floor")
    assert "mistyped, used or expired" in words(visit().post("/pair", code=code))


@pytest.mark.parametrize("lapse", ["five minutes", "another code", "signing out"])
def test_a_code_lapses(visit, carmen, clock, lapse):
    code = pairing_code(carmen)
    if lapse == "five minutes":
        clock.advance(minutes=5)
    else:
        carmen.post("/account/pair" if lapse == "another code" else "/sign-out")
    assert visit().post("/pair", code=code).status_code == 400


def test_a_pairing_code_is_no_slip(visit, carmen):
    assert visit().get(f"/link/{pairing_code(carmen)}").status_code == 404


def test_a_paired_phone_is_listed_and_can_be_ended(visit, carmen):
    phone = paired_phone(visit, carmen)
    assert "Paired phone" in carmen.read("/account")
    carmen.post(re.search(r"/account/sign-ins/\d+/end", carmen.get("/account").text)[0])
    assert [is_in(phone), is_in(carmen)] == [False, True]


@pytest.mark.parametrize("address", ["192.168.1.30", "127.0.0.1"])
def test_a_paired_sign_in_cannot_become_lasting_access(visit, carmen, school, address):
    with school.db.writing() as db:
        people.set_roles(db, 3, Role)
    phone = paired_phone(visit, carmen)
    phone.client.environ_base["REMOTE_ADDR"] = address
    own = ["/account", "/account/pair", APP, f"{APP}/remove", "/floor/groups/1/slips"]
    own += [f"/trainees/1/account/{act}" for act in ("slip", "export", "erase")]
    admins = [(method, path) for method, path in ROUTES if path.startswith("/people")]
    for method, path in [*admins, *(("POST", path) for path in own)]:
        response = phone.get(path) if method == "GET" else phone.post(path)
        assert response.status_code == 403, path
        assert "not open to a paired phone" in words(response)
    assert 'type="password"' not in phone.get("/account").text


def test_an_admins_paired_phone_opens_at_a_page_that_it_may_see(visit):
    assert "Where you are signed in" in paired_phone(visit, visit("ines")).read("/")


def test_a_paired_phone_is_offered_nothing_that_it_would_be_refused(visit, carmen, school):
    def closed_ways(visitor):
        pages = [soup(visitor.get(path)) for path in ("/floor/groups/1", "/trainees/1/account")]
        ways = "[href='/people'], [href$=erase], [action$=export], [action*='/slip'] button"
        return [each.text for page in pages for each in page.select(ways)]

    with school.db.writing() as db:
        people.set_roles(db, 3, Role)
    phone = paired_phone(visit, carmen)
    assert len(closed_ways(carmen)) == 6
    assert closed_ways(phone) == []
    assert "A paired phone cannot make slips" in phone.read("/floor/groups/1")


def test_a_refused_form_gets_its_receipt_so_that_it_is_not_offered_again(visit, carmen):
    phone = paired_phone(visit, carmen)
    refused = phone.post("/floor/groups/1/slips", receipt="abc")
    assert refused.headers["Set-Cookie"].startswith("receipt-abc=refused;")
    assert phone.post("/floor/groups/1/slips", receipt="abc", more="x" * 70_000).status_code == 403

import pytest

from tests.web.visitors import PASSWORD, Visitor, rows, words
from trainer.school import School, links
from trainer.web.app import create_app

NEW = {"password": "mañana por la mañana", "again": "mañana por la mañana"}


def is_in(visitor):
    return visitor.get("/drills").status_code == 200


@pytest.fixture
def new_school(tmp_path):
    school = School(tmp_path)
    yield school
    school.db.close()


def test_a_new_school_has_nobody_until_its_link_makes_the_admin(new_school):
    browser = Visitor(create_app(new_school, "key"))
    assert rows(new_school, "SELECT * FROM people") == []
    assert "There is no admin yet" in browser.read("/sign-in")
    earlier, link = links.first_admin_link(new_school), links.first_admin_link(new_school)
    assert browser.get(f"/link/{earlier}").status_code == 404
    assert "Each start prints a new one" in words(browser.get(f"/link/{earlier}"))

    assert browser.post(f"/link/{link}", username="Inés", name="Inés", **NEW).status_code == 303
    assert "Add a person" in browser.read("/")
    assert browser.post(f"/link/{link}", username="eve", name="Eve", **NEW).status_code == 404
    assert rows(new_school, "SELECT username FROM people") == [("inés",)]
    assert links.first_admin_link(new_school) is None


def test_secrets_are_stored_only_as_hashes(visit, school):
    with visit("ana").client.session_transaction() as session:
        token = session["sign_in"]
    for (stored,) in rows(school, "SELECT password_hash FROM people"):
        assert stored.startswith("$argon2id$v=19$m=19456,t=2,p=1$")
    assert token not in str(rows(school, "SELECT * FROM sign_ins"))


def test_a_username_may_be_typed_in_any_case(visit):
    assert is_in(visit(" ANA "))


@pytest.mark.parametrize(("username", "password"), [("ana", "wrong"), ("nobody", PASSWORD)])
def test_a_failed_sign_in_does_not_say_which_part_was_wrong(visit, username, password):
    browser = visit()
    assert "That username and password do not match." in words(browser.sign_in(username, password))
    assert not is_in(browser)


def test_signing_out_ends_the_sign_in_on_the_server(visit):
    ana, copy = visit("ana"), visit()
    copy.client.set_cookie("trainer", ana.client.get_cookie("trainer").value)
    assert is_in(copy)
    ana.post("/sign-out")
    assert not is_in(ana)
    assert not is_in(copy)


def test_a_person_ends_a_sign_in_of_their_own_and_nobody_elses(visit, school):
    phone, laptop, beto = visit("ana"), visit("ana"), visit("beto")
    (first,), *_, (last,) = rows(school, "SELECT id FROM sign_ins ORDER BY id")
    laptop.post(f"/account/sign-ins/{first}/end")
    laptop.post(f"/account/sign-ins/{last}/end")
    assert [is_in(each) for each in (phone, laptop, beto)] == [False, True, True]


def test_a_new_password_ends_the_other_sign_ins(visit):
    phone, laptop = visit("ana"), visit("ana")
    assert "not your current password" in words(laptop.post("/account", current="guess", **NEW))
    assert is_in(phone)
    laptop.post("/account", current=PASSWORD, **NEW)
    assert [is_in(phone), is_in(laptop)] == [False, True]
    assert phone.sign_in("ana").status_code == 400
    assert phone.sign_in("ana", NEW["password"].replace("ñ", "n\u0303")).status_code == 303


@pytest.mark.parametrize(
    ("password", "again", "complaint"),
    [("short", "short", "Use 10 to 128"), ("long enough one", "long enough two", "differ")],
)
def test_a_poor_new_password_is_refused(visit, password, again, complaint):
    response = visit("ana").post("/account", current=PASSWORD, password=password, again=again)
    assert response.status_code == 400
    assert complaint in words(response)


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/progress", "/progress"), ("//a.invalid", "/"), ("/\\a.invalid", "/"), ("x://y", "/")],
)
def test_signing_in_leads_on_only_to_a_page_of_the_app(visit, wanted, reached):
    assert visit().sign_in("ana", path=f"/sign-in?next={wanted}").location == reached

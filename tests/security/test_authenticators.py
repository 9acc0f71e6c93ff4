import pyotp
import pytest

from tests.groups.rolls import logged, promote
from tests.groups.test_accounts import exported
from tests.security.ways_in import APP, App, key_at, paired_phone, set_up_page
from tests.web.test_people import link_in
from tests.web.test_signing_in import NEW, is_in
from tests.web.visitors import PASSWORD, rows, words

CODE = "/sign-in/code"
REQUIRE = "/people/security/app/required"


@pytest.fixture
def her_app(carmen, clock):
    return App(carmen, clock)


def test_signing_in_takes_the_password_and_then_a_code(visit, her_app, school):
    browser = visit()
    step = browser.sign_in("carmen", path="/sign-in?next=/progress").location
    assert not is_in(browser)
    assert "That code is wrong" in words(browser.post(step, code="ñ00000"))
    code = her_app.next_code()
    assert browser.post(step, code=f"{code[:3]} {code[3:]}").location == "/progress"
    assert is_in(browser)
    assert logged(school, "app-added") == [(3, 3)]


def test_a_code_works_once_and_not_for_long(visit, her_app, clock):
    assert visit("carmen").post(CODE, code=her_app.code()).status_code == 400
    code = her_app.next_code()
    assert [visit("carmen").post(CODE, code=code).status_code for _ in "12"] == [303, 400]
    old = her_app.next_code()
    clock.advance(seconds=60)
    assert visit("carmen").post(CODE, code=old).status_code == 400


def test_a_code_alone_opens_nothing(visit, her_app, clock):
    slow, outsider = visit("carmen"), visit()
    clock.advance(minutes=5)
    for each in (slow, outsider):
        assert each.post(CODE, code=her_app.next_code()).location == "/sign-in"
        assert not is_in(each)


def test_giving_the_password_again_buys_no_more_guesses_at_the_code(visit, her_app):
    for _ in range(5):
        visit("carmen").post(CODE, code="abcdef")
    assert "Too many" in words(visit("carmen").post(CODE, code=her_app.next_code()))


def test_setting_up_takes_the_password_and_a_code_and_ends_other_sign_ins(visit, school, clock):
    carmen, other = visit("carmen"), visit("carmen")
    address, seed = set_up_page(carmen)
    right = {"code": pyotp.TOTP(seed).at(clock()), "current": PASSWORD}
    for wrong in ({"code": "123456"}, {"current": "a guess"}):
        assert carmen.post(address, **right | wrong).status_code == 400
    assert rows(school, "SELECT * FROM authenticators") == []
    carmen.post(address, **right)
    assert [is_in(carmen), is_in(other)] == [True, False]
    assert carmen.post(address, **right).location == "/account"
    assert rows(school, "SELECT seed_token FROM authenticators") == [(seed,)]


def test_the_key_outlasts_a_reload_but_is_new_for_each_visit_and_sign_in(visit, carmen):
    address, key = set_up_page(carmen)
    assert key_at(carmen, address) == key
    assert set_up_page(carmen)[1] != key
    assert visit("carmen").get(address).status_code == 303


def test_an_old_or_made_up_address_shows_no_key_but_an_open_page_can_be_finished(carmen, clock):
    address, key = set_up_page(carmen)
    for made_up in (f"{APP}?n=ñ", address.replace("n=", "n=9")):
        assert [carmen.get(made_up).status_code, carmen.post(made_up).status_code] == [303, 303]
    clock.advance(minutes=11)
    assert key_at(carmen, carmen.get(address).location) != key
    carmen.post(address, code=pyotp.TOTP(key).at(clock()), current=PASSWORD)
    assert "authenticator app is on" in carmen.read("/account")


def test_removing_it_takes_both_factors(visit, carmen, her_app, school):
    right = {"code": her_app.next_code(), "current": PASSWORD}
    for wrong in ({"code": "123456"}, {"current": "a guess"}):
        assert carmen.post(f"{APP}/remove", **right | wrong).status_code == 400
    carmen.post(f"{APP}/remove", **right)
    assert is_in(visit("carmen"))
    assert logged(school, "app-removed") == [(3, 3)]


def test_a_link_does_not_bypass_it(visit, carmen, her_app):
    link, browser = link_in(visit("ines").post("/people/3/link")), visit()
    for code in ("", "123456"):
        assert browser.post(link, code=code, **NEW).status_code == 400
    assert [is_in(browser), is_in(carmen)] == [False, True]
    browser.post(link, code=her_app.next_code(), **NEW)
    assert is_in(browser)


def test_once_required_staff_can_do_nothing_until_they_have_one(visit, school, clock):
    ines, raul = visit("ines"), visit("raul")
    phone = paired_phone(visit, raul)
    assert "your own authenticator app first" in words(ines.post(REQUIRE))
    App(ines, clock)
    ines.post(REQUIRE)
    by_link = visit()
    by_link.post(link_in(ines.post("/people/6/link")), **NEW)
    for each in (raul, phone, by_link, visit("carmen")):
        assert each.get("/drills").location == each.post("/account/pair").location == APP
    assert raul.get("/drills", headers={"X-Table": "1"}).status_code == 401
    assert phone.get(APP).status_code == 403
    for each in (raul, phone):
        assert 'action="/sign-out"' in each.get(APP, follow_redirects=True).text
    assert is_in(visit("ana"))
    App(raul, clock)
    assert is_in(raul)
    assert "Raul" not in ines.read("/people/security")
    ines.post("/people/security/app/optional")
    assert is_in(by_link)
    assert logged(school, "app-required") == logged(school, "app-optional") == [(5, None)]


def test_an_admin_resets_anothers_but_not_their_own(visit, carmen, her_app, school, clock):
    ines = visit("ines")
    App(ines, clock)
    assert ines.post("/people/5/reset-app").status_code == 400
    ines.post("/people/3/reset-app")
    assert [is_in(carmen), is_in(visit("carmen"))] == [False, True]
    assert logged(school, "app-reset") == [(5, 3)]
    assert "Authenticator app reset" in ines.read("/people/history")


def test_leaving_the_staff_takes_it_away(visit, her_app):
    promote(visit("ines"), 3, "carmen", "trainee")
    assert is_in(visit("carmen"))


def test_no_export_holds_a_secret_and_an_erasure_leaves_none(visit, her_app, school):
    ines = visit("ines")
    visit().sign_in("carmen", "a guess")
    files, tables = (
        exported(ines, "/people/3"),
        ("authenticators", "known_browsers", "failed_tries"),
    )
    assert {f"{table}.csv" for table in tables} <= files.keys()
    assert not any(secret in "".join(files.values()) for secret in (her_app.key, "_hash"))
    ines.post("/people/3/erase", typed="carmen")
    for table in tables:
        assert rows(school, f"SELECT * FROM {table} WHERE person_id = 3") == []

import pytest
from playwright.sync_api import expect

from tests.browser import signing_off as steps
from tests.browser.checks import assert_accessible
from tests.browser.driving import Trainee, demo_folder


def test_from_a_table_test_on_a_phone_to_the_printed_certificate(enter, server):
    pit_boss, page, name = enter("pit-boss", "desktop"), enter("supervisor"), "Noelia Duarte"
    steps.require_only_the_class(pit_boss, server.url)
    assert_accessible(pit_boss)
    mornings = "SELECT id FROM groups WHERE house = 'progressive'"
    [(group_id,)] = Trainee(page, server.url, demo_folder(server)).query(mornings)
    steps.record_a_class(page, server.url, name, group_id)
    assert_accessible(page)
    steps.begin_table_test(page, name)
    said = page.locator("[data-said]")
    steps.mark_points(page, range(3))
    expect(said).to_have_text("Your marks are saved.")
    assert_accessible(page)

    page.route("**/table-tests/*", lambda r: r.abort() if r.request.post_data else r.continue_())
    steps.mark_points(page, [3], "fail")
    page.fill("#note", "Cards too close together")
    expect(said).to_contain_text("No connection")
    page.reload()
    expect(page.locator("[data-count]")).to_have_text("4/12")
    page.unroute("**/table-tests/*")
    expect(said).to_have_text("Your marks are saved.")
    another_phone = enter("supervisor")
    another_phone.goto(page.url)
    expect(another_phone.locator("[name=mark-3][value=fail]")).to_be_checked()
    expect(another_phone.locator("#note")).to_have_value("Cards too close together")

    steps.mark_points(page, range(4, 12))
    steps.finish_table_test(page)
    expect(page.locator("[data-marks-over] .heading")).to_contain_text("11 of 12")
    assert_accessible(page)
    steps.sign(page)
    assert_accessible(page)
    page.emulate_media(media="print")
    printed = page.inner_text("body")
    for expected in (name, "Passed, 11 of 12", "Carmen Olivera", "SIMULATED", "version"):
        assert expected in printed
    assert not any(word in printed for word in ("Revoke", "Print", "override"))
    assert [steps.printed_pages(page, paper) for paper in ("A4", "Letter")] == [1, 1]


def test_the_fullest_override_fits_one_page_in_spanish(enter, server):
    pit_boss, page = enter("pit-boss", "desktop"), enter("supervisor", locale="es")
    pit_boss.goto(f"{server.url}/desk/sign-off?house=european&defaults=1")
    pit_boss.click("main form .primary")
    page.goto(f"{server.url}/floor/sign-off/readiness")
    assert_accessible(page)
    page.get_by_role("link", name="Samir Haddad").click()
    steps.sign(page, "Una razón bastante larga. " * 11)
    expect(page.locator(".override")).to_contain_text("Prueba de mesa")
    assert [steps.printed_pages(page, paper) for paper in ("A4", "Letter")] == [1, 1]
    page.get_by_role("link", name="Expediente de formación").click()
    page.wait_for_url("**/record")
    assert_accessible(page)


@pytest.mark.parametrize(
    ("role", "path"),
    [
        ("trainee", "/progress/readiness"),
        ("supervisor", "/floor/sign-off/certifications"),
        ("pit-boss", "/desk/sign-off?house=european"),
        ("admin", "/people/history"),
    ],
)
def test_the_other_pages_are_accessible(enter, server, role, path):
    page = enter(role, locale="es")
    assert page.goto(server.url + path).ok
    assert_accessible(page)

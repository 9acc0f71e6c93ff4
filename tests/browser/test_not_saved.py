import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.mishaps import EVERY_PAGE, FORMS, builder, drill, question_editor

pytestmark = pytest.mark.sqlite_only


@pytest.mark.parametrize("mishap", ["disk_full", "killed"])
@pytest.mark.parametrize("set_to_work", EVERY_PAGE)
def test_it_says_so_and_a_retry_stores_it_once(site, open_page, visit, set_to_work, mishap):
    page = site.sign_in(open_page(reduced_motion="reduce"), EVERY_PAGE[set_to_work])
    work, address = set_to_work(site, page, visit), page.url
    is_a_form = set_to_work in FORMS
    with getattr(site, mishap)():
        work.do()
        if is_a_form and mishap == "killed":
            page.wait_for_url("chrome-error://**")
        else:
            expect(page.locator(work.told)).to_contain_text("Not saved", use_inner_text=True)
            expect(page.locator(".stamp, [data-state=saved]")).to_have_count(0)
        assert site.count(work.row) == 0
    if is_a_form:
        if mishap == "killed":
            page.goto(address)
        with page.expect_navigation():
            page.get_by_role("button", name="Send it again").click()
    expect(page.get_by_text("Not saved").locator("visible=true")).to_have_count(0)
    site.wait_until_all_is_sent(page)
    assert site.count(work.row) == 1


def test_a_long_form_outlives_its_sign_in(site, open_page, visit):
    page = site.sign_in(open_page(), "raul")
    work = question_editor(site, page, visit)
    site.end_sign_ins()
    work.do()
    page.wait_for_url("**/sign-in*")
    site.sign_in(page, "raul")
    expect(page.locator(work.told)).to_contain_text("Not saved: New question (Save)")
    assert_accessible(page)
    page.get_by_role("button", name="Send it again").click()
    expect(page.locator("[name=question]")).to_have_value("Who decides?")
    site.wait_until_all_is_sent(page)
    assert site.count(work.row) == 1


def test_the_builder_goes_on_after_a_sign_in_in_another_tab(site, open_page, visit):
    page = site.sign_in(open_page("desktop"), "raul")
    work = builder(site, page, visit)
    site.end_sign_ins()
    work.do()
    with page.expect_popup() as opened:
        page.locator(work.told).get_by_role("link", name="Sign in").click()
    site.sign_in(opened.value, "raul")
    expect(page.locator(work.told)).to_be_hidden()
    expect(opened.value.locator(".unsent")).to_have_count(0)
    expect(page.locator("#note-es")).to_have_value("Mi nota")
    assert site.count(work.row) == 1


def test_an_answer_waits_for_a_locked_database(site, open_page, visit):
    page = site.sign_in(open_page(), "ana")
    work = drill(site, page, visit)
    with site.school.db.writing():
        work.do()
        expect(page.locator(work.told)).to_contain_text("Not saved: the database")
    expect(page.locator(".stamp")).to_have_text("Right")
    assert site.count(work.row) == 1

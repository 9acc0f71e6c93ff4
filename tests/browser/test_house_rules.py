"""The forms for house rules follow the choices made in them, on a phone in Spanish."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible

pytestmark = pytest.mark.sqlite_only
PARTS = "table pace rules/play wording checklist checklist/double_on"


def test_details_contradictions_and_wording_follow_the_choices(site, open_page):
    page = site.sign_in(open_page("phone", "es"), "raul")
    ours = f"{site.url}/desk/houses/own/el-faro"

    def press(button="form .primary"):
        assert_accessible(page)
        with page.expect_navigation():
            page.click(f"main {button}")

    press("[href$='set-up/progressive']")
    page.fill("#name", "El Faro")
    page.select_option("#decks", "1")
    expect(page.locator("#cut_decks-error")).to_be_visible()
    page.select_option("#decks", "8")
    expect(page.locator("#setting-cut_decks")).to_have_count(0)
    press()

    page.goto(f"{ours}/wording/sevens.bet")
    page.fill("#text-en", "Ask about our jackpot.")
    press()
    page.goto(f"{ours}/rules/sevens")
    page.check("#jackpot-false")
    expect(page.locator(".setting")).to_have_count(1)
    expect(page.locator("#jackpot-false")).to_be_focused()
    press()
    press(".caution a")
    press("button[name=stock]")
    press()
    expect(page.locator("[href*='changes?old=']")).to_be_visible()
    for path in (*(f"/own/el-faro/{each}" for each in PARTS.split()), "", "/compare", "/import"):
        assert page.goto(f"{site.url}/desk/houses{path}").ok
        assert_accessible(page)

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.driving import Trainee, demo_folder
from tests.serving import served

PARTS = "table pace rules/play rules/sevens wording checklist checklist/double_on"


@pytest.mark.parametrize(("screen", "locale"), [("phone", "es"), ("desktop", "en")])
def test_a_pit_boss_sets_up_a_house_changes_it_and_a_trainee_gets_it(open_page, screen, locale):
    page = open_page(screen, locale, timezone_id="America/Montevideo")

    def press(button="form .primary"):
        assert_accessible(page)
        with page.expect_navigation():
            page.click(f"main {button}")

    with served("--demo") as server:
        ours = f"{server.url}/desk/houses/own/el-faro"
        Trainee(page, server.url, demo_folder(server)).enter("pit-boss")
        page.goto(f"{server.url}/desk")
        press("[href$='set-up/progressive']")
        expect(page.locator("#zone")).to_have_value("America/Montevideo")
        page.fill("#name", "El Faro")
        page.fill("#limit-max", "2.000")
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
        for path in (
            *(f"own/el-faro/{part}" for part in PARTS.split()),
            "compare",
            "copy",
            "import",
        ):
            assert page.goto(f"{server.url}/desk/houses/{path}").ok
            assert_accessible(page)
        page.goto(f"{server.url}/desk")
        assert_accessible(page)

        Trainee(page, server.url, demo_folder(server)).enter()
        page.goto(f"{server.url}/drills")
        page.click(".house-menu summary")
        press("[name=house][value=el-faro]")
        page.goto(f"{server.url}/handbook")
        expect(page.locator("[id='shoe.decks']")).to_contain_text("8")
        expect(page.locator("[id='sevens.prizes']")).to_have_count(0)

"""From choosing the rules that one knows to the end of the drill on what changed."""

import pytest

from tests.browser.checks import assert_accessible
from tests.browser.driving import Trainee, demo_folder
from tests.responses import right_response
from trainer.store.people import Role


def choose(page, field, house):
    option = page.locator(f"#{field} option", has_text=house).first
    page.select_option(f"#{field}", option.get_attribute("value"))


def test_a_dealer_from_another_house_drills_what_differs(open_page, demo):
    trainee = Trainee(page := open_page(), demo.url, demo_folder(demo))
    trainee.enter()
    page.goto(f"{demo.url}/changes")
    assert_accessible(page)
    choose(page, "old", "American")
    page.get_by_role("button", name="Show what changed").click()
    page.locator(".difference").first.wait_for()
    assert_accessible(page)
    page.get_by_role("button", name="Start the drill").click()
    page.locator(".stage").wait_for()
    page.wait_for_load_state()
    while trainee.carry_on():
        trainee.answer(right_response(trainee.question))
        assert "American" in page.locator(".verdict.is-right").inner_text()


@pytest.mark.parametrize(("screen", "locale"), [("phone", "es"), ("desktop", "en")])
def test_the_pit_boss_compares_two_houses(open_page, demo, screen, locale):
    page = open_page(screen, locale)
    Trainee(page, demo.url, demo_folder(demo)).enter(Role.PIT_BOSS)
    page.goto(f"{demo.url}/desk/houses/changes")
    choose(page, "old", "Europe")
    page.locator("form[method=get] button").click()
    page.locator("form[action='/desk/exams/changes']").wait_for()
    assert page.locator(".difference .card").count() > 10
    assert_accessible(page)

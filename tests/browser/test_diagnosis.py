import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.driving import Trainee, demo_folder


@pytest.mark.parametrize(
    ("screen", "locale", "habit"),
    [("phone", "es", "Paga como blackjack"), ("desktop", "en", "Pays 21 after a split")],
)
def test_from_a_belief_to_an_answer_behind_it(open_page, demo, screen, locale, habit):
    page = open_page(screen, locale)
    visitor = Trainee(page, demo.url, demo_folder(demo))
    visitor.enter("supervisor")
    for person_id in (10, 6):
        page.goto(f"{demo.url}/trainees/{person_id}/overview")
        assert_accessible(page)
    expect(page.locator(".belief h2")).to_contain_text(habit)
    page.locator(".answer-strip .is-wrong").last.click()
    expect(page.locator(".stage")).to_be_visible()
    visitor.enter("trainee")
    assert page.goto(f"{demo.url}/progress/why").ok
    assert_accessible(page)

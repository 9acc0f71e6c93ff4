from playwright.sync_api import expect

from tests.browser.checks import assert_accessible


def test_a_phone_shows_the_next_step_at_once_and_folds_the_tables(enter, server):
    page = enter("trainee", "phone", "es")
    page.goto(f"{server.url}/progress")
    expect(page.locator(".next-steps .primary")).to_be_in_viewport()
    height = page.evaluate("document.documentElement.scrollHeight")
    assert height < 2 * page.viewport_size["height"]
    assert_accessible(page)
    for fold in page.locator(".fold").all():
        expect(fold.locator(".stack")).to_be_hidden()
        fold.locator("summary").first.tap()
        expect(fold.locator(".stack")).to_be_visible()
    assert_accessible(page)
    spills = "stacks => stacks.map((stack) => stack.scrollWidth - stack.clientWidth)"
    assert page.eval_on_selector_all(".fold > .stack", spills) == [0] * 4


def test_nothing_is_folded_on_a_wide_screen_or_on_paper(enter, server):
    for screen, media in (("desktop", "screen"), ("phone", "print")):
        page = enter("trainee", screen)
        page.emulate_media(media=media)
        page.goto(f"{server.url}/progress")
        expect(page.locator(".fold > .stack:visible")).to_have_count(4)
        expect(page.locator(".fold > summary:visible")).to_have_count(0)

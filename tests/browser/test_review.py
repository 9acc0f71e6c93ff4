import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible


@pytest.mark.parametrize(("screen", "locale"), [("phone", "es"), ("desktop", "en")])
def test_the_review_is_accessible(enter, server, screen, locale):
    page = enter("supervisor", screen, locale)
    for path in ("/trends", "/mistakes", "/attempts", "/answers?only=wrong", ""):
        assert page.goto(f"{server.url}/floor/review{path}").ok
        page.click(".filters summary")
        assert_accessible(page)
    page.click(".heat tbody th a")
    if screen == "phone":
        page.click(".fold:has(.chart) > summary")
    page.click("summary:below(.chart)")
    assert_accessible(page)


def test_a_phone_shows_one_chapter_of_the_heat_map_at_a_time(enter, server):
    page = enter("supervisor")
    page.goto(f"{server.url}/floor/review")
    page.check(".chapters [value=money]")
    expect(page.locator(".heat thead th:visible")).to_have_text(
        ["Trainee", "Overall", "Chips", "Win, lose or tie", "Payouts", "Insurance"]
    )


def test_from_a_cell_to_a_comment_that_the_trainee_reads(enter, server, behind_the_scenes):
    page, (_, trainee) = enter("supervisor"), behind_the_scenes
    page.goto(f"{server.url}/floor/review")
    page.click(".filters summary")
    page.fill("#from", "2001-01-01")
    page.click(".filters button")
    cell = page.locator(".heat tr", has_text=trainee.name).locator(".overall a")
    count = cell.locator("small").inner_text()
    cell.click()
    expect(page.locator("h1")).to_have_text(f"{count} answers")
    page.click(".answers a")
    page.click(".to-comments")
    page.fill("#text", "Say the total aloud first.")
    page.click(".writing button")
    expect(page.locator("#comments article").last).to_contain_text("not seen yet")
    assert_accessible(page)
    replay = page.url.partition("?")[0]
    page.click(".leave")
    assert "from=2001-01-01" in page.url

    theirs = enter("trainee")
    theirs.goto(replay)
    expect(theirs.locator(".remark")).to_contain_text("Say the total aloud first.")
    assert_accessible(theirs)


@pytest.mark.parametrize("path", ["review", "audits", "sign-off/readiness"])
def test_a_printed_report_names_the_group_that_it_is_about(enter, server, path):
    page = enter("supervisor", "desktop")
    page.goto(f"{server.url}/floor/{path}?group=1")
    page.emulate_media(media="print")
    printed = page.inner_text("main")
    assert "Turno de mañana" in printed
    assert "All groups" not in printed


@pytest.mark.parametrize("path", ["floor/review/mistakes", "floor/audits/1"])
def test_a_long_word_in_a_clauses_title_leaves_the_sums_on_a_phones_screen(enter, server, path):
    page = enter("supervisor", "phone", "es")
    page.goto(f"{server.url}/{path}")
    title = page.locator(":is(.breaches, .sums) tbody th").first
    title.evaluate("cell => cell.prepend('Sobreacompañamientos ')")
    assert_accessible(page)

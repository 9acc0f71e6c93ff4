"""A supervisor's commonest tasks on a touch tablet, by what the screen says."""

from playwright.sync_api import expect

from tests.browser import signing_off as steps
from tests.browser.checks import assert_accessible
from tests.browser.test_groups import choose_roster


def tap(within, name):
    target = within.get_by_role("button", name=name).or_(within.get_by_role("link", name=name))
    with target.page.expect_navigation():
        target.first.tap()


def test_from_a_roster_to_a_printed_record(enter):
    page = enter("supervisor")
    page.set_viewport_size({"width": 820, "height": 1180})
    page.add_init_script("window.print = () => document.body.dataset.printed = 'yes'")
    sections = page.get_by_role("navigation", name="Sections")

    tap(page.locator(".tabs"), "Groups")
    page.get_by_label("Name of the group").fill("January")
    tap(page, "Make the group")
    choose_roster(page)
    tap(page, "Import 2 people")
    tap(page, "Slips for those with no password (2)")
    expect(page.locator(".slip")).to_have_count(2)
    assert steps.printed_pages(page, "A4") == 1

    tap(page, "Go back")
    tap(page, "New assignment")
    tap(page, "Course")
    tap(page.locator("form.sheet"), "Assign")
    expect(page.locator("#lagging")).to_contain_text("Tom Baker")

    tap(sections, "Trainees")
    habit = page.locator("#in-training li", has_text="Pays a blackjack at 6:5")
    name = habit.locator(".name").inner_text()
    assert_accessible(page)
    tap(habit, name)
    assert_accessible(page)
    tap(page, "Assign the drill: Payouts")
    expect(page.locator("#assigned")).to_contain_text("Payouts")
    expect(page.locator(".belief")).to_contain_text("Already assigned")
    tap(page, "Observe them deal")
    page.get_by_label("Quick count").tap()
    tap(page, name)
    page.get_by_role("button", name="Tap as each round begins").tap()
    page.get_by_role("button", name="End", exact=True).tap()
    tap(page, "File the report")
    tap(page.locator("main"), name)
    expect(page.locator(".belief")).to_be_visible()

    tap(sections, "Trainees")
    waiting = page.locator("#waiting li").first
    name = waiting.locator(".name").inner_text()
    tap(waiting, "Begin a table test")
    steps.mark_points(page)
    steps.finish_table_test(page)
    steps.sign(page)
    expect(page.locator(".certificate")).to_contain_text(name)
    tap(page, f"Back to {name}")
    expect(page.locator("[data-state]")).to_have_text("Certified")
    tap(page, "Print the record")
    expect(page.locator("body")).to_have_attribute("data-printed", "yes")
    page.emulate_media(media="print")
    printed = page.inner_text("body")
    assert f"Training record: {name}" in printed
    assert "12 of 12" in printed
    assert "Back to" not in printed

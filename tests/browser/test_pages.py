import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.driving import Trainee, demo_folder

PAGES = {
    "trainee": "today drills table progress progress/why sittings/{table}/record "
    "sittings/{today}/record sittings/{today}/record/1 account nowhere",
    "supervisor": "floor/review trainees/4 trainees/4/overview trainees/10",
    "pit-boss": "handbook/progressive handbook/european/ace-table",
    "admin": "people people/4 people/groups people/groups/1 sign-in",
}
FIRST_SITTINGS = """SELECT activity, min(sittings.id) FROM sittings JOIN people
    ON people.id = person_id WHERE username = 'trainee1' GROUP BY activity"""


@pytest.mark.parametrize("role", PAGES)
@pytest.mark.parametrize(("screen", "locale"), [("phone", "es"), ("desktop", "en")])
def test_each_page_of_the_demo_is_accessible_and_marked_as_simulated(
    open_page, demo, role, screen, locale
):
    page = open_page(screen, locale)
    visitor = Trainee(page, demo.url, demo_folder(demo))
    visitor.enter(role)
    for path in PAGES[role].format(**dict(visitor.query(FIRST_SITTINGS))).split():
        assert page.goto(f"{demo.url}/{path}").ok == (path != "nowhere")
        expect(page.locator("body")).to_contain_text(re.compile("simula", re.IGNORECASE))
        assert_accessible(page)


@pytest.mark.parametrize("role", ["supervisor", "pit-boss"])
def test_the_longest_menus_keep_to_one_line_on_a_small_laptop(open_page, demo, role):
    page = open_page("desktop", "es")
    Trainee(page, demo.url, demo_folder(demo)).enter(role)
    page.wait_for_selector(".sections")
    page.wait_for_load_state()
    for width in (930, 1024, 1160):
        page.set_viewport_size({"width": width, "height": 700})
        brand, me = (page.locator(each).bounding_box() for each in (".brand", ".me"))
        assert (me["y"], me["x"] + me["width"] <= width) == (brand["y"], True)


@pytest.mark.parametrize("role", ["supervisor", "pit-boss", "admin"])
def test_the_staff_menus_keep_to_one_line_on_a_phone(open_page, demo, role):
    page = open_page("phone", "es")
    Trainee(page, demo.url, demo_folder(demo)).enter(role)
    page.wait_for_selector(".sections")
    sections = page.locator(".sections a")
    for address in sections.evaluate_all("links => links.map(each => each.href)"):
        page.goto(address)
        assert sections.first.bounding_box()["y"] == sections.last.bounding_box()["y"]

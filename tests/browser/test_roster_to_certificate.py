from playwright.sync_api import expect

from tests.browser import signing_off as steps
from tests.browser.checks import assert_accessible
from tests.browser.driving import Trainee, demo_folder
from tests.browser.test_groups import ROSTER, press
from tests.serving import served

NAME = "Irene Núñez Soto"


def test_from_a_roster_to_a_printed_certificate(open_page):
    pit_boss, page = open_page("desktop"), open_page("phone")
    with served("--demo") as server:
        Trainee(pit_boss, server.url, demo_folder(server)).enter("pit-boss")
        steps.require_only_the_class(pit_boss, server.url)
        Trainee(page, server.url, demo_folder(server)).enter("supervisor")
        expect(page.get_by_role("heading", name="Who is ready")).to_be_visible()
        assert_accessible(page)
        press(page, "Groups", "link")
        page.get_by_label("Name of the group").fill("January")
        press(page, "Make the group")
        group_id = page.url.rpartition("/")[2]
        press(page, "Import a roster", "link")
        file = {"name": "enero.csv", "mimeType": "text/csv", "buffer": ROSTER.encode("utf-8-sig")}
        page.get_by_label("Roster, as XLSX or CSV").set_input_files(file)
        press(page, "Preview the roster")
        press(page, "Import 2 people")

        steps.record_a_class(page, server.url, NAME, group_id)
        steps.begin_table_test(page, NAME)
        steps.mark_points(page)
        steps.finish_table_test(page)
        steps.sign(page)
        expect(page.locator(".certificate")).to_contain_text(NAME)
        expect(page.locator(".certificate")).to_contain_text("Progressive, version 1")
        assert steps.printed_pages(page, "A4") == 1

        page.goto(f"{server.url}/floor?group={group_id}")
        expect(page.locator("#ready")).to_contain_text(NAME)
        expect(page.locator("#not-yet")).to_contain_text("Tom Baker")

from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.driving import Trainee, demo_folder


def test_on_a_phone_one_chapter_is_open_at_a_time(open_page, demo):
    Trainee(page := open_page(), demo.url, demo_folder(demo)).enter()
    page.goto(f"{demo.url}/handbook/progressive")
    opened = page.locator(".handbook section:has(:is(.clause, .glossary):visible)")
    expect(opened).to_have_count(0)
    for heading in page.locator(".handbook h2 a").all():
        heading.tap()
        expect(opened.locator("h2")).to_have_text(heading.inner_text())
        expect(heading).to_be_in_viewport()
    assert_accessible(page)

    page.goto(f"{demo.url}/handbook/european#play.double")
    expect(page.locator("[id='play.double'] h3")).to_be_in_viewport()
    page.emulate_media(media="print")
    expect(opened).to_have_count(page.locator(".handbook section").count())

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.driving import Trainee, demo_folder
from tests.serving import served
from tests.written import GIFT, ONE_OF_EACH


@pytest.fixture
def desk(open_page):
    """A server of its own, because these tests fill the bank."""
    with served("--demo") as server:

        def sit_down(screen, locale, **options):
            page = open_page(screen, locale, base_url=server.url, **options)
            Trainee(page, server.url, demo_folder(server), real_time=True).enter("pit-boss")
            page.goto("/desk/questions")
            return page

        yield sit_down


def test_a_question_is_written_tried_and_found_with_no_script(desk):
    page = desk("desktop", "en", java_script_enabled=False)
    page.get_by_role("link", name="New question").click()
    page.get_by_label("Question", exact=True).fill("¿Qué informas?")
    page.get_by_role("button", name="Multiple choice").click()
    expect(page.get_by_label("Answer 4", exact=True)).to_be_hidden()
    for row, text in enumerate(("Carta marcada", "Ficha rota", "Un empate", "Una propina"), 1):
        page.get_by_label(f"Answer {row}", exact=True).fill(text)
    for row in (1, 2):
        page.get_by_label(f"Answer {row} is right").check()
    page.get_by_label("Answer 4", exact=True).press("Enter")
    page.locator("#try").get_by_label("Ficha rota").check()
    page.get_by_role("button", name="Mark my answer").click()
    expect(page.locator("#try")).to_contain_text("This earns 1/2 of the credit.")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("status")).to_have_text("Saved.")
    page.goto("/desk/questions")
    page.get_by_label("Words").fill("QUE INFORMAS")
    page.keyboard.press("Enter")
    expect(page.locator(".question-list")).to_contain_text("Key: Carta marcada; Ficha rota")


@pytest.mark.parametrize(("screen", "locale"), [("phone", "es"), ("desktop", "en")])
def test_an_import_and_every_page_is_accessible(desk, screen, locale):
    page = desk(screen, locale)
    assert_accessible(page)
    page.goto("/desk/questions/import")
    assert_accessible(page)
    content = f"{GIFT}\n\nAn essay {{}}\n\nBroken {{".encode()
    page.set_input_files("#file", {"name": "a.txt", "mimeType": "text/plain", "buffer": content})
    page.fill("#tags", "imported here")
    page.click("main .primary")
    page.wait_for_selector(".figures")
    assert_accessible(page)
    page.click("main .primary")
    page.wait_for_url("**/desk/questions?tag=imported+here")
    assert_accessible(page)
    links = [link.get_attribute("href") for link in page.locator(".question-list a").all()]
    assert len(links) == len(ONE_OF_EACH)
    for link in links:
        page.goto(link)
        page.click("#try [value=check]")
        page.wait_for_selector("#try [role=status]")
        page.check("[name=translated]")
        assert_accessible(page)

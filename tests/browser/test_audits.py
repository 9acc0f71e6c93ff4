import pytest
from playwright.sync_api import expect

from tests.audits.logs import a_round, log
from tests.browser.checks import assert_accessible


def choose(page, server, content):
    page.goto(f"{server.url}/floor/audits/upload")
    page.set_input_files("#file", {"name": "log.csv", "mimeType": "text/csv", "buffer": content})
    page.select_option("#house", "european")


@pytest.mark.parametrize(("screen", "locale"), [("phone", "es"), ("desktop", "en")])
def test_the_pages_are_accessible(enter, server, screen, locale):
    page = enter("supervisor", screen, locale)
    rounds = (a_round(n, "trainee2", 25, table=screen, time=f"21:0{n}") for n in (1, 2))
    choose(page, server, log(*rounds, a_round(3, "Nobody known", 15, table=screen)))
    assert_accessible(page)
    page.click("#upload button")
    for link in (
        ".findings a",
        ".sections [href='/floor/audits']",
        "#dealers tbody a",
        ".notice a >> nth=-1",
    ):
        page.wait_for_selector("#totals, #remarks")
        assert_accessible(page)
        page.click(link)
    page.wait_for_url("**/trainees/*/findings")
    assert_accessible(page)


def test_from_an_upload_to_a_drill_and_a_reply(enter, server):
    page = enter("supervisor")
    choose(page, server, log(a_round(1, "La Flaca", 25), a_round(2, "La Flaca", 15)))
    page.click("#upload button")
    page.select_option(".naming select", label="Lucía Ferreira (trainee1)")
    page.click(".naming button")
    expect(page.locator("h1")).to_contain_text("Lucía Ferreira")
    page.check("#tick-all")
    page.fill("#reason", "Seen on the recording.")
    page.click("[value=confirmed]")
    expect(page.locator(".notice")).to_have_text("2 findings confirmed.")
    page.click(".findings button")
    expect(page.locator(".notice")).to_contain_text("is on their Today page")

    theirs = enter("trainee")
    theirs.goto(f"{server.url}/progress/findings")
    assert_accessible(theirs)
    theirs.click(".findings a")
    theirs.fill("#text", "I miscounted.")
    expect(theirs.locator(".bank .card")).to_have_count(2)
    theirs.click("#step-back")
    expect(theirs.locator(".bank .card")).to_have_count(1)
    assert_accessible(theirs)
    theirs.click("#remarks button")
    expect(theirs.locator(".remark-reply")).to_contain_text("I miscounted.")


def test_a_file_that_is_too_large_is_not_sent(enter, server):
    page = enter("supervisor")
    choose(page, server, b" " * (17 << 20))
    assert "over 16 MB" in page.locator("#file").evaluate("input => input.validationMessage")

"""The steps of a sign-off in a browser, in either language."""

import re

from playwright.sync_api import expect


def require_only_the_class(page, url, house="progressive"):
    """As the pit boss: two hours on felt, one pass of each hands-on check, and the table test."""
    page.goto(f"{url}/desk/sign-off?house={house}")
    for box in page.locator("[name=skill], [name=exam]").all():
        box.uncheck()
    for field in page.locator("[name$='-passes']").all():
        field.fill("1")
    page.fill("#hours", "2")
    page.fill("#felt_hours", "2")
    page.click("main form .primary")
    expect(page.locator(".notice[role=status]")).to_be_visible()


def record_a_class(page, url, name, group_id=""):
    """Everybody attends for two hours, and the one named passes every check."""
    page.goto(f"{url}/floor/sign-off?group={group_id}")
    page.fill("#all-hours", "2")
    page.click("[data-everybody] button")
    for check in page.get_by_role("group", name=name).locator("[name^=try-]").all():
        check.select_option("pass")
    page.click("#class .primary")
    expect(page.locator(".notice[role=status]")).to_be_visible()


def begin_table_test(page, name):
    """From the class sheet."""
    page.get_by_role("link", name=name).click()
    page.click("form[action*='/table-tests'] button")
    page.wait_for_selector(".point")
    page.wait_for_load_state()


def mark_points(page, numbers=None, mark="pass"):
    points = page.locator(".point")
    for number in range(points.count()) if numbers is None else numbers:
        points.nth(number).locator(f".{mark}").click()


def finish_table_test(page):
    """Of somebody who lacks nothing else, so that the signature is offered."""
    page.click("[value=finish]")
    page.wait_for_selector("#sign")


def sign(page, override=None):
    """Ends on the certificate."""
    if override:
        page.click("#sign summary")
        page.fill("#reason", override)
    page.check("[name=declared]")
    page.click("#sign button")
    page.wait_for_selector(".certificate")
    page.wait_for_load_state()


def printed_pages(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))

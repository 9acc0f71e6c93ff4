"""Whoever saves second is told, keeps what they typed, and can go on."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.assignments.giving import give
from tests.browser.checks import assert_accessible
from tests.browser.mishaps import builder
from tests.exams.desk import Editor, amounts
from tests.web.house_forms import OURS, Form, copy

pytestmark = pytest.mark.sqlite_only
LOSE_ONE_REPLY = """() => {
  const usual = fetch;
  fetch = async (...request) => {
    fetch = usual;
    await usual(...request);
    throw new TypeError();
  };
}"""


def exam(school, visit):
    return Editor(visit("raul")).url


def house(school, visit):
    copy(visit("raul"))
    return f"{OURS}/table"


def question(school, visit):
    amounts(school, 1)
    return "/desk/questions/1"


def assignment(school, visit):
    today = school.now().date()
    give(visit("carmen"), starts_on=str(today), due_on=str(today + timedelta(days=7)))
    return "/floor/assignments/1"


EDITORS = {
    "exam": ("raul", exam, "title_en", "[value=save]"),
    "house": ("raul", house, "summary-en", ".primary"),
    "question": ("raul", question, "question", "[value=save]"),
    "requirements": ("raul", "/desk/sign-off", "hours", ".primary"),
    "group": ("carmen", "/floor/groups/1", "title", "button"),
    "assignment": ("carmen", assignment, "answers", ".primary"),
    "course": ("carmen", "/floor/assignments/course", "answers-totals", ".primary"),
}


@pytest.mark.parametrize(("who", "place", "name", "button"), EDITORS.values(), ids=EDITORS)
def test_the_second_to_save(site, open_page, visit, who, place, name, button):
    address = site.url + (place if isinstance(place, str) else place(site.school, visit))
    first, second = (site.sign_in(open_page("desktop"), who) for _ in range(2))
    field = f"[name='{name}']"

    def save(page):
        with page.expect_navigation():
            page.locator(f"form:has({field}) {button}").first.click()

    def stored():
        first.goto(address)
        return first.input_value(field)

    for page, typed in ((first, "61"), (second, "62")):
        page.goto(address)
        page.fill(field, typed)
    save(first)
    save(second)
    expect(second.locator(".notice.error")).to_contain_text(re.compile("Somebody|meanwhile"))
    assert (stored(), second.input_value(field)) == ("61", "62")
    save(second)
    assert stored() == "62"


def discard_the_house(visit):
    Form(visit("raul"), OURS).send(f"{OURS}/discard")


def cancel_the_assignment(visit):
    visit("carmen").post("/floor/assignments/1/cancel")


@pytest.mark.parametrize(
    ("editor", "delete"), [("house", discard_the_house), ("assignment", cancel_the_assignment)]
)
def test_what_was_typed_outlives_what_a_colleague_deletes(site, open_page, visit, editor, delete):
    who, place, name, button = EDITORS[editor]
    page, field = site.sign_in(open_page(), who), f"[name='{name}']"
    page.goto(site.url + place(site.school, visit))
    page.fill(field, "61")
    delete(visit)
    page.locator(f"form:has({field}) {button}").first.click()
    expect(page.locator("main")).to_contain_text("Nothing was saved: this no longer exists")
    page.get_by_role("link", name="Go to the start").click()
    page.click(".unsent summary")
    expect(page.locator(".unsent dd").get_by_text("61", exact=True)).to_be_visible()
    expect(page.get_by_role("button", name="Send it again")).to_have_count(0)
    assert_accessible(page)
    page.get_by_role("button", name="Discard it").click()
    site.wait_until_all_is_sent(page)


def test_the_builder_does_not_take_its_own_change_for_a_colleagues(site, open_page, visit):
    page = site.sign_in(open_page("desktop"), "raul")
    work = builder(site, page, visit)
    page.evaluate(LOSE_ONE_REPLY)
    work.do()
    expect(page.locator("#bench")).to_have_attribute("data-revision", "2")
    expect(page.get_by_text("Somebody else")).to_have_count(0)

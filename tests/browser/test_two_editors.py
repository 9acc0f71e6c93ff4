"""Whoever saves second is told, keeps what they typed, and can go on."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.assignments.giving import give
from tests.exams.desk import Editor, amounts
from tests.web.house_forms import OURS, copy

pytestmark = pytest.mark.sqlite_only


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

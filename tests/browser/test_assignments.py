"""From a supervisor's form to a met target on the trainee's Today page."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.browser.checks import assert_accessible
from tests.browser.driving import Trainee, demo_folder
from tests.responses import right_response
from trainer.school import School, people
from trainer.store.people import Role


@pytest.fixture(scope="module")
def trainee_id(server):
    school = School(demo_folder(server))
    found = next(each.id for each in people.everyone(school) if each.username == "trainee1")
    school.db.close()
    return found


def test_a_drill_is_assigned_put_off_started_and_met(open_page, server, trainee_id):
    visitor = Trainee(page := open_page(), server.url, demo_folder(server))
    visitor.enter(Role.SUPERVISOR)
    page.goto(f"{server.url}/trainees/{trainee_id}/assignments")
    page.get_by_role("link", name="New assignment").click()
    page.get_by_label("Drill", exact=True).select_option("signals")
    page.get_by_label("Answers in a row").fill("7")
    assert_accessible(page)
    page.get_by_role("button", name="Assign").click()
    page.locator("li", has_text="7 right of 7").get_by_role("link").click()
    page.get_by_role("link", name="Give longer").wait_for()
    assert_accessible(page)
    page.get_by_role("link", name="Give longer").click()
    page.get_by_label("New due date").fill(str(datetime.now(UTC).date() + timedelta(days=20)))
    page.get_by_label("Reason").fill("Night shifts")
    page.get_by_role("button", name="Move the due date").click()
    page.get_by_text("Night shifts").wait_for()
    assert_accessible(page)

    visitor.enter()
    page.goto(f"{server.url}/today")
    assert_accessible(page)
    page.locator("li", has_text="7 right of 7").get_by_role("button").click()
    page.locator(".stage").wait_for()
    page.wait_for_load_state()
    while visitor.carry_on():
        visitor.answer(right_response(visitor.question))
    page.goto(f"{server.url}/today")
    page.locator("#assignments summary").click()
    assert "7 right of 7 answers in a row. Met on" in page.locator("#assignments").inner_text()


@pytest.mark.parametrize(("screen", "locale"), [("phone", "es"), ("desktop", "en")])
def test_the_course_is_edited_and_assigned(open_page, server, trainee_id, screen, locale):
    page = open_page(screen, locale)
    Trainee(page, server.url, demo_folder(server)).enter(Role.SUPERVISOR)
    page.goto(f"{server.url}/floor/assignments/course?house=american")
    page.select_option("#week-cut", "2")
    page.locator("main button.primary").click()
    page.get_by_role("status").wait_for()
    assert page.input_value("#week-cut") == "2"
    assert_accessible(page)
    page.locator(".heading .button").click()
    page.locator(".giving button.primary").click()
    page.locator("#lagging li").first.wait_for()
    assert_accessible(page)

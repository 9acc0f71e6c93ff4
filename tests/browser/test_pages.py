import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.driving import Trainee, demo_folder
from tests.responses import right_response, wrong_response
from tests.serving import served

PAGES = {
    "trainee": "today drills table progress progress/why sittings/{table}/record "
    "sittings/{today}/record sittings/{today}/record/1 account nowhere",
    "supervisor": "trainees trainees/4 trainees/10",
    "pit-boss": "handbook/progressive handbook/european/ace-table",
    "admin": "people people/4 people/groups people/groups/1 sign-in",
}
FIRST_SITTINGS = """SELECT activity, min(sittings.id) FROM sittings JOIN people
    ON people.id = person_id WHERE username = 'trainee1' GROUP BY activity"""
PASSWORD = "siete y medio, o veintiuno"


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


def choose_password(page):
    page.get_by_label("New password", exact=True).fill(PASSWORD)
    page.get_by_label("New password, again").fill(PASSWORD)
    assert_accessible(page)
    page.get_by_role("button", name="Save and sign in").click()


def add_person(admin, name, role):
    admin.get_by_role("link", name="People", exact=True).click()
    admin.get_by_label("Full name").fill(name)
    admin.get_by_label("Username").fill(name.split()[0])
    admin.get_by_label("Trainee").uncheck()
    admin.get_by_label(role).check()
    admin.get_by_role("button", name="Add, and get their link").click()
    assert_accessible(admin)
    return admin.inner_text("#link")


def put_in_a_group(admin, trainee, supervisor):
    admin.get_by_role("link", name="People", exact=True).click()
    admin.get_by_role("link", name="Groups").click()
    admin.get_by_label("Name of the group").fill("Mornings")
    admin.get_by_role("button", name="Make the group").click()
    admin.get_by_label(supervisor).check()
    admin.get_by_role("button", name="Save the supervisors").click()
    admin.get_by_role("link", name="Groups").click()
    admin.get_by_label(trainee).check()
    assert_accessible(admin)
    admin.get_by_role("button", name="Add to the group").click()
    expect(admin.get_by_role("link", name=trainee)).to_be_visible()


def test_from_the_first_start_to_a_score_that_a_supervisor_sees_after_a_crash(open_page, tmp_path):
    admin, phone, supervisor = open_page("desktop"), open_page("phone"), open_page("desktop")
    with served(data=tmp_path) as server:
        admin.goto(re.search(r"\S+/link/\S+", server.printed)[0])
        admin.get_by_label("Full name").fill("Inés Bravo")
        admin.get_by_label("Username").fill("ines")
        choose_password(admin)
        for page, name, role in (
            (phone, "Ana Paz", "Trainee"),
            (supervisor, "Bo Li", "Supervisor"),
        ):
            page.goto(add_person(admin, name, role))
            choose_password(page)
        put_in_a_group(admin, "Ana Paz", "Bo Li")
        trainee = Trainee(phone, server.url, tmp_path)
        trainee.start("shuffle")
        for response in (right_response, wrong_response, right_response, right_response):
            trainee.carry_on()
            trainee.answer(response(trainee.question))
        server.process.kill()

    with served(data=tmp_path) as server:
        assert "/link/" not in server.printed
        supervisor.context.clear_cookies()
        supervisor.goto(server.url)
        supervisor.get_by_label("Username").fill("bo")
        supervisor.get_by_label("Password").fill(PASSWORD)
        supervisor.get_by_role("button", name="Sign in").click()
        expect(supervisor).to_have_url(f"{server.url}/floor")
        supervisor.goto(f"{server.url}/floor/review")
        overall = supervisor.get_by_role("row", name="Ana Paz").get_by_role("cell").first
        expect(overall).to_contain_text(re.compile(r"75\s*%.*n = 4", re.DOTALL))
        phone.goto(f"{server.url}/drills")
        phone.get_by_role("button", name="Carry on").click()
        expect(phone.locator(".stage")).to_have_attribute("action", "/sittings/1/answers/5")

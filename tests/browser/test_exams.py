import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.driving import Candidate, demo_folder
from tests.responses import right_response


def candidate(page, server):
    return Candidate(page, server.url, demo_folder(server), real_time=True)


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


@contextmanager
def offline(page):
    page.context.set_offline(True)
    yield
    page.context.set_offline(False)


def question(page, words):
    return page.locator("form.question", has_text=words)


def start(trainee, title):
    press(trainee.page, title, "link")
    assert_accessible(trainee.page)
    press(trainee.page, "Start")
    trainee.page.wait_for_selector("#attempt")
    trainee.page.wait_for_load_state()
    return int(trainee.page.url.rpartition("/")[2])


def hand_in(page):
    press(page, "Review and hand in", "link")
    hand_in_from_the_review(page)


def hand_in_from_the_review(page):
    page.wait_for_url("**/review")
    assert_accessible(page)
    press(page, "Hand in")
    page.wait_for_url("**/result")


def test_from_a_copied_rulebook_to_a_graded_exam_with_the_network_cut(enter, server):
    boss = enter("pit-boss", "desktop")
    boss.goto(f"{server.url}/desk/houses/copy?version=1")
    boss.fill("[name=name]", "Riverside")
    boss.click("main form button.primary")
    house = boss.url
    boss.goto(f"{house}/rules/pay")
    boss.select_option("[name=blackjack_pays]", "6:5")
    boss.click("main form button.primary")
    boss.goto(house)
    press(boss, "Publish")

    press(boss, "Exams", "link")
    boss.get_by_label("House", exact=True).select_option(label="Riverside")
    press(boss, "A blank exam")
    boss.get_by_label("Title in English").fill("Opening night")
    for part in ("Payouts", "¿Cuántos minutos", "Una propina"):
        boss.get_by_label(part).check()
    press(boss, "Add what is ticked")
    assert_accessible(boss)
    press(boss, "Publish")
    expect(boss.get_by_role("status")).to_have_text("Version 1 is published.")

    trainee = candidate(enter("trainee"), server)
    phone = trainee.page
    start(trainee, "Opening night")
    tip, rest = question(phone, "propina"), question(phone, "minutos")
    tip.get_by_label("False").check()
    expect(tip.get_by_role("status")).to_have_text("Saved")
    with offline(phone):
        rest.get_by_role("textbox").fill("20,0")
        expect(rest.get_by_role("status")).to_have_text("Not saved yet. It is kept on this device.")
        press(phone, "Review and hand in", "link")
        expect(phone.get_by_text("No connection")).to_be_visible()
        assert_accessible(phone)
    expect(rest.get_by_role("status")).to_have_text("Saved as 20")

    press(phone, "Go to the table", "link")
    phone.wait_for_selector(".stage")
    assert_accessible(phone)
    trainee.answer(right_response(trainee.question))
    with trainee.next_turn(), offline(phone):
        phone.click(trainee.fill_in(right_response(trainee.question), trainee.question))
        expect(phone.locator("#trouble")).to_be_visible()
    phone.click(trainee.fill_in(right_response(trainee.question), trainee.question))
    hand_in_from_the_review(phone)
    expect(phone.locator(".figures")).to_contain_text(re.compile(r"100%.*Passed", re.DOTALL))
    assert_accessible(phone)


def test_an_answer_outlives_its_tab_and_its_sign_in(enter, server):
    trainee = candidate(enter("trainee"), server)
    start(trainee, "Week one")
    first, address = trainee.page, trainee.page.url
    first.context.clear_cookies()
    question(first, "minutos").get_by_role("textbox").fill("25")
    expect(first.get_by_text("Your sign-in has ended")).to_be_visible()
    second = first.context.new_page()
    first.close()
    candidate(second, server).enter()
    second.wait_for_url(address)
    expect(question(second, "minutos").get_by_role("status")).to_have_text(re.compile("^Saved"))
    second.reload()
    expect(question(second, "minutos").get_by_role("textbox")).to_have_value("25")
    hand_in(second)


def test_the_server_ends_it_and_keeps_what_comes_late(enter, server):
    trainee, supervisor = candidate(enter("trainee"), server), enter("supervisor", "desktop")
    phone = trainee.page
    phone.clock.set_system_time("2001-01-01")
    attempt_id = start(trainee, "Week one")
    expect(phone.get_by_role("timer")).to_have_text(re.compile("^1[45]:"))
    with offline(phone):
        question(phone, "minutos").get_by_role("textbox").fill("20")
        trainee.query("UPDATE attempts SET deadline = '2020-01-01' WHERE id = ?", attempt_id)
        graded = "SELECT count(*) FROM grades WHERE attempt_id = ?"
        for _ in range(100):
            if trainee.query(graded, attempt_id) == [(1,)]:
                break
            phone.wait_for_timeout(200)
        assert trainee.query(graded, attempt_id) == [(1,)]
    expect(phone.get_by_text("1 answer arrived after the end")).to_be_visible()
    supervisor.goto(f"{server.url}/floor/exams/2")
    press(supervisor, "late answers", "link")
    assert_accessible(supervisor)
    press(supervisor, "Accept them")
    expect(supervisor.locator(".figures")).to_contain_text("10%")


@pytest.mark.parametrize(("screen", "locale"), [("phone", "es"), ("desktop", "en")])
def test_the_staff_pages_are_accessible(enter, server, screen, locale):
    pages = {
        "pit-boss": "desk/exams desk/exams/1 desk/exams/2/paper desk/exams/2/versions/1 desk/inbox "
        "desk/exams/2/versions/1/regrade?void=written-1 desk/exams/keys",
        "supervisor": "floor/exams floor/exams/2 attempts/5/result",
    }
    for role, paths in pages.items():
        page = enter(role, screen, locale)
        for path in paths.split():
            assert page.goto(f"{server.url}/{path}").ok
            assert_accessible(page)


def test_a_login_page_is_not_taken_for_the_server_and_devices_agree(enter, server):
    phone, laptop = (candidate(enter("trainee", each), server) for each in ("phone", "desktop"))
    start(phone, "Week one")
    laptop.page.reload()
    on_the_phone, on_the_laptop = (question(each.page, "minutos") for each in (phone, laptop))
    phone.page.route("**/written/*", lambda route: route.fulfill(status=403, body="Log in"))
    on_the_phone.get_by_role("textbox").fill("20")
    expect(on_the_phone.get_by_role("status")).to_contain_text("Not saved yet")
    on_the_laptop.get_by_role("textbox").fill("99")
    expect(on_the_laptop.get_by_role("status")).to_have_text("Saved as 99")
    phone.page.unroute("**/written/*")
    expect(on_the_phone.get_by_role("status")).to_have_text("Saved as 99")
    expect(on_the_phone.get_by_role("textbox")).to_have_value("99")
    hand_in(phone.page)


def test_a_pause_reaches_the_table(enter, server):
    trainee, supervisor = candidate(enter("trainee"), server), enter("supervisor", "desktop")
    start(trainee, "Week one")
    press(trainee.page, "Go to the table", "link")
    for act, shown in (("Pause", "has paused the exam"), ("Resume", "Review and hand in")):
        supervisor.goto(f"{server.url}/floor/exams/2")
        supervisor.get_by_label("The whole class").check()
        press(supervisor, act)
        expect(trainee.page.get_by_text(shown)).to_be_visible()
    hand_in(trainee.page)

"""Retake the pictures in docs/images, from the demo."""

from playwright.sync_api import sync_playwright

from tests.browser.driving import SCREENS, Trainee, demo_folder, launch
from tests.messages import ROOT
from tests.responses import right_response, wrong_response
from tests.serving import served


def play_until(trainee, skill, wanted):
    while True:
        trainee.start(skill)
        while trainee.carry_on():
            if wanted(trainee.question):
                return
            trainee.answer(right_response(trainee.question))


def a_busy_table(trainee):
    """Deal at a full practice table until a box with a split is being played."""
    page, trainee.house = trainee.page, "progressive"
    while True:
        page.goto(f"{trainee.url}/table")
        for choice in ("[name=players][value='7']", "[name=busy]"):
            page.check(choice)
        for phase in ("shoe", "bets", "deal"):
            page.uncheck(f"[name=phases][value={phase}]")
        page.click("form.sheet button")
        page.wait_for_selector(".stage")
        while trainee.place:
            scene = trainee.question.scene
            if scene.focus_hand == 2:
                return
            trainee.answer(right_response(trainee.question))


def retake(browser, server):
    def visitor(screen, locale, role):
        page = browser.new_page(locale=locale, reduced_motion="reduce", **SCREENS[screen])
        trainee = Trainee(page, server.url, demo_folder(server))
        trainee.enter(role)
        return trainee

    def shoot(trainee, name):
        trainee.page.mouse.move(0, 0)
        trainee.page.screenshot(path=ROOT / "docs/images" / f"{name}.png", animations="disabled")

    shoot(visitor("desktop", "en", "supervisor"), "trainees")
    desktop = visitor("desktop", "en", "trainee")
    shoot(desktop, "today")
    a_busy_table(desktop)
    shoot(desktop, "table")
    phone = visitor("phone", "es", "trainee")
    play_until(phone, "ace-table", lambda question: question.accepted[0].verb == "stand")
    phone.answer(wrong_response(phone.question))
    shoot(phone, "phone")


if __name__ == "__main__":
    with served("--demo") as demo, sync_playwright() as playwright:
        retake(launch(playwright), demo)

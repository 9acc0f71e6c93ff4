"""Retake the pictures in docs/images, from the demo."""

from playwright.sync_api import sync_playwright

from tests.browser.driving import SCREENS, Trainee, demo_folder, launch
from tests.messages import ROOT
from tests.responses import right_response, wrong_response
from tests.serving import served

_MOST_TRIES = 20


def shoot(page, name):
    page.wait_for_load_state("networkidle")
    page.mouse.move(0, 0)
    page.screenshot(path=ROOT / "docs/images" / f"{name}.png", animations="disabled")


def drill_until(trainee, skill, wanted):
    for _ in range(_MOST_TRIES):
        trainee.start(skill)
        while trainee.carry_on():
            if wanted(trainee.question):
                return
            trainee.answer(right_response(trainee.question))
    raise LookupError(f"No such question in {skill}")


def deal_until(trainee, mode, players, wanted):
    page, trainee.house = trainee.page, "progressive"
    for _ in range(_MOST_TRIES):
        page.goto(f"{trainee.url}/table")
        page.click("form.sheet summary")
        page.check(f"[name=players][value='{players}']")
        page.check("[name=busy]")
        for phase in ("shoe", "bets", "deal"):
            page.uncheck(f"[name=phases][value={phase}]")
        page.click(f"[name=mode][value={mode}]")
        page.wait_for_selector(".stage")
        while trainee.place:
            if wanted(trainee.question):
                return
            trainee.answer(right_response(trainee.question))
    raise LookupError("No such step at the table")


def is_to(verb):
    return lambda question: question.accepted[0].verb == verb


def of_the_table(visit):
    trainee = visit("trainee", "desktop")
    deal_until(trainee, "practice", 7, lambda question: question.scene.focus_hand == 2)
    shoot(trainee.page, "table")


def of_a_trainee(visit, language):
    trainee = visit("trainee", "phone", language)
    trainee.page.goto(f"{trainee.url}/drills")
    shoot(trainee.page, f"drills.{language}")
    drill_until(trainee, "ace-table", is_to("stand"))
    trainee.answer(wrong_response(trainee.question))
    shoot(trainee.page, f"mistake.{language}")
    deal_until(trainee, "guided", 3, is_to("pay"))
    shoot(trainee.page, f"guided.{language}")


def of_a_pit_boss(visit):
    boss = visit("pit-boss", "desktop")
    page = boss.page
    page.goto(f"{boss.url}/desk/houses/set-up/american")
    page.get_by_label("Name of the house").fill("Riverside")
    page.get_by_label("Chips in the rack").fill("1 5 25 100")
    page.get_by_label("What a blackjack pays").select_option("6:5")
    shoot(page, "set-up")
    for name, path in (("situation", "situations/1"), ("exam", "exams/1")):
        page.goto(f"{boss.url}/desk/{path}")
        shoot(page, name)


def of_a_supervisor(visit):
    supervisor = visit("supervisor", "desktop")
    page = supervisor.page
    shoot(page, "who-is-ready")
    page.locator("#in-training li", has_text="Pays a blackjack at 6:5").locator(".name").click()
    shoot(page, "overview")
    page.get_by_role("link", name="Observe them deal").click()
    page.click("[name=dealer].primary")
    page.click("[data-opens=bets]")
    for seat in (1, 3, 4):
        page.locator(".stakes > div").nth(seat).locator("[data-row]").fill("50")
    page.click("#bets .primary")
    for rank in "K749683":
        page.wait_for_timeout(400)  # the page ignores a tap just after its buttons change
        page.locator(f"[data-rank='{rank}'] >> visible=true").click()
    page.wait_for_timeout(400)
    page.click("#offers [data-rows*=deal-down]")
    page.wait_for_selector(".observer[data-waiting='0']")
    shoot(page, "observing")


def retake(browser, server):
    def visit(role, screen, language="en"):
        page = browser.new_page(locale=language, reduced_motion="reduce", **SCREENS[screen])
        visitor = Trainee(page, server.url, demo_folder(server), real_time=role != "trainee")
        visitor.enter(role)
        return visitor

    of_a_supervisor(visit)
    of_a_pit_boss(visit)
    of_the_table(visit)
    for language in ("en", "es"):
        of_a_trainee(visit, language)


if __name__ == "__main__":
    with served("--demo") as demo, sync_playwright() as playwright:
        retake(launch(playwright), demo)

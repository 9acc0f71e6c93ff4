"""A Spanish-speaking beginner on a phone, by what the screen says."""

from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.driving import Candidate, Trainee
from tests.exams.desk import add_gift, publish
from tests.responses import right_response, wrong_response
from tests.web.visitors import PASSWORD
from trainer.files.roster import Entry
from trainer.school import enrolment, people, slips, table
from trainer.shift.state import Options

CARMEN = 3
HIDDEN_BY_SCROLLING = """() => Math.max(...[...document.querySelectorAll("html, .panel, .reading")]
  .map((part) => part.scrollHeight - part.clientHeight))"""


def tap(page, name, role="button"):
    page.get_by_role(role, name=name).first.tap()
    page.wait_for_load_state()


def sit_a_drill_with_one_mistake(trainee):
    page = trainee.page
    trainee.answer(wrong_response(trainee.question))
    assert page.evaluate(HIDDEN_BY_SCROLLING) == 0
    page.tap(".rule summary")
    expect(page.get_by_role("link", name="Ver en el manual")).to_be_in_viewport()
    trainee.pause()
    while trainee.carry_on():
        assert page.evaluate(HIDDEN_BY_SCROLLING) == 0
        trainee.answer(right_response(trainee.question))
    tap(page, "Ver el resultado", "link")


def follow_the_guide_for_a_round(trainee):
    page, places_of_pay = trainee.page, set()
    for _ in range(120):
        if trainee.shift.round > 1:
            break
        assert page.evaluate(HIDDEN_BY_SCROLLING) == 0
        if pay := page.query_selector("[data-verb=pay]:visible"):
            places_of_pay.add(pay.bounding_box()["y"])
        page.tap(".cue")
        page.wait_for_selector(".stage:not([aria-busy=true])")
        trainee.pause()
    assert (trainee.shift.round, len(places_of_pay)) == (2, 1)
    expect(page.locator(".tally .is-wrong")).to_contain_text("0")


def test_from_a_slip_to_a_passed_exam(open_page, site, school, visit):
    supervisor = people.find(school, CARMEN)
    lucia = enrolment.enrol(school, supervisor, 1, Entry("Lucía Ramos", "lucia"))
    [slip] = slips.for_person(school, supervisor, lucia.id)
    publish(visit("raul"), [*add_gift(school, "La banca pide con 16. {T}"), "drill:bank"])
    page = open_page("phone", "es", reduced_motion="reduce")
    trainee = Trainee(page, site.url, site.folder)

    page.goto(site.url)
    page.fill("#code", slip.code)
    page.press("#code", "Enter")
    page.wait_for_selector("[autocomplete=new-password]")
    for field in page.locator("[autocomplete=new-password]").all():
        field.fill(PASSWORD)
    page.keyboard.press("Enter")
    tap(page, "Lee el manual", "link")
    expect(page.get_by_role("heading", name="Palabras", exact=True)).to_be_in_viewport()

    tap(page, "Ejercicios", "link")
    tap(page, "Las señas")
    sit_a_drill_with_one_mistake(trainee)
    tap(page, "Siguiente: ¿Puede hacerlo?")
    page.tap(".leave")

    tap(page, "Mesa", "link")
    tap(page, "Guiada")
    expect(page.locator(".cue")).to_have_count(1)
    assert_accessible(page)
    seeded = table.start(school, people.find(school, lucia.id), Options("guided", 2), seed=3)
    page.goto(f"{site.url}/table/{seeded}")
    follow_the_guide_for_a_round(trainee)
    page.tap(".leave")

    tap(page, "Progreso", "link")
    expect(page.locator(".figures").first).to_contain_text("9 de 10")

    tap(page, "Hoy", "link")
    tap(page, "Empezar", "link")
    tap(page, "Empezar")
    page.get_by_label("Verdadero").check()
    expect(page.locator(".saving")).to_have_text("Guardada")
    tap(page, "Ir a la mesa", "link")
    candidate = Candidate(page, site.url, site.folder, real_time=True)
    for _ in range(2):
        candidate.answer(right_response(candidate.question))
    page.tap(candidate.fill_in(right_response(candidate.question), candidate.question))
    tap(page, "Entregar")
    expect(page.locator(".figures")).to_contain_text("Aprobado")

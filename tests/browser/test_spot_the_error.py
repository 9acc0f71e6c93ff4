"""Watch a round, stop it and name the mistake."""

from itertools import count
from random import Random

import pytest

from tests.browser.checks import assert_accessible
from tests.browser.driving import Trainee, demo_folder
from trainer.school import spot
from trainer.shift.spot import staging
from trainer.store import films


@pytest.fixture
def watch(open_page, demo, behind_the_scenes):
    def sit_down(screen="phone", locale="en"):
        school, person = behind_the_scenes
        book = school.book("progressive")
        seed = next(n for n in count() if staging.film(book, Random(n)).mistake)
        sitting_id = spot.start(school, person, book.id, seed)
        trainee = Trainee(page := open_page(screen, locale), demo.url, demo_folder(demo))
        trainee.enter()
        page.goto(f"{demo.url}/drills")
        page.click("form[action^='/spot/start'] button")
        page.wait_for_selector("[data-do=play]:focus")
        with school.db.reading() as db:
            return trainee, sitting_id, films.load(db, sitting_id, 1)

    yield sit_down
    Trainee.abandon_sittings(demo_folder(demo))


def tap(page, selector):
    page.clock.fast_forward(500)
    page.click(selector)


@pytest.mark.parametrize(("screen", "locale"), [("phone", "es"), ("desktop", "en")])
def test_a_viewer_steps_to_the_mistake_and_names_it(watch, screen, locale):
    trainee, _, film = watch(screen, locale)
    page = trainee.page
    for _ in range(film.mistake.first + 1):
        page.click("[data-do=step]")
    assert_accessible(page)
    tap(page, "[data-do=stop]")
    assert_accessible(page)
    last = page.locator("[data-mistake]").last.bounding_box()
    assert last["y"] + last["height"] <= page.viewport_size["height"]
    tap(page, f"[data-mistake={film.mistake.names[0]}]")
    page.wait_for_selector(".verdict.is-right")
    assert_accessible(page)
    tap(page, ".onward")
    page.wait_for_selector("[data-do=play]")
    assert page.locator(".tally .is-right").inner_text().endswith("1")


def test_it_plays_by_itself_and_an_answer_outlives_a_dropped_connection(watch):
    trainee, sitting_id, film = watch()
    page, told = trainee.page, trainee.page.locator(".transcript li")
    page.click("[data-do=play]")
    page.click("[data-do=play]")
    paused_at = told.count()
    page.clock.run_for(20_000)
    assert told.count() == paused_at
    page.click("[data-do=play]")
    page.clock.run_for(200_000)
    assert told.count() == len(film.frames)
    # A retry that is made as the page unloads gets past the route, so no timer may fire.
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.route("**/answers/*", lambda route: route.abort())
    tap(page, "[data-do=pass]")
    page.wait_for_selector("#trouble:visible")
    page.goto("about:blank")
    page.unroute("**/answers/*")
    page.clock.resume()
    page.goto(f"{trainee.url}/spot/{sitting_id}")
    page.wait_for_selector(".verdict.is-wrong")
    assert "Missed." in page.locator(".prompt").inner_text()
    page.goto(f"{trainee.url}/sittings/{sitting_id}/record")
    assert "0 of 1" in page.inner_text("main")
    assert_accessible(page)

import os
import re
import warnings
from contextlib import ExitStack
from datetime import UTC, datetime

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.driving import SCREENS, Trainee, demo_folder, launch
from tests.browser.mishaps import Site
from tests.serving import served
from trainer.school import School, people, practice, table

_BLOCKED = re.compile("(Security|Permissions).Policy|Trusted ?(Type|HTML|Script)|MIME type", re.I)
# Only a failing test waits this long, and a busy machine needs the room.
_PATIENCE_MS = 15_000
expect.set_options(timeout=_PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            browser = launch(playwright)
        except Error as error:
            if os.environ.get("CI"):
                raise
            message = f"BROWSER TESTS SKIPPED: install Chromium, or set TRAINER_BROWSER. {error}"
            warnings.warn(message, stacklevel=1)
            pytest.skip(message)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def demo():
    with served("--demo") as server:
        yield server


@pytest.fixture(scope="module")
def server():
    """A demo of the module's own, for tests that change it."""
    with served("--demo") as own:
        yield own


@pytest.fixture
def site(school, tmp_path, clock):
    """The standing cast's school, served over plain HTTP."""
    clock.moment = datetime.now(UTC)
    with ExitStack() as stack:
        yield Site(school, tmp_path, stack)


@pytest.fixture
def open_page(browser):
    """Opens pages. The test fails if, in any tab, a script throws or the policy blocks anything."""
    contexts, faults = [], []

    def page(screen="phone", locale="en", **options):
        context = browser.new_context(locale=locale, **SCREENS[screen], **options)
        contexts.append(context)
        context.set_default_timeout(_PATIENCE_MS)
        context.on("weberror", lambda thrown: faults.append(thrown.error))
        context.on("console", lambda line: _BLOCKED.search(line.text) and faults.append(line.text))
        return context.new_page()

    yield page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def enter(open_page, server):
    """`enter("pit-boss")` is a page of the module's demo, in a browser of its own."""

    def page_of(role, screen="phone", locale="en", **options):
        page = open_page(screen, locale, **{"reduced_motion": "reduce", **options})
        Trainee(page, server.url, demo_folder(server), real_time=True).enter(role)
        return page

    return page_of


@pytest.fixture
def behind_the_scenes(demo):
    """The demo's school and its trainee, for issuing a seeded sitting that the browser resumes."""
    school = School(demo_folder(demo))
    yield school, next(each for each in people.everyone(school) if each.username == "trainee1")
    school.db.close()


@pytest.fixture
def at_the_table(open_page, demo, behind_the_scenes):
    """The demo's trainee, at a new sitting of a drill."""

    def sit_down(skill, house="progressive", **options):
        practice.start(*behind_the_scenes, house, skill, seed=len(str(options)))
        trainee = Trainee(open_page(**options), demo.url, demo_folder(demo))
        trainee.enter()
        trainee.start(skill, house)
        return trainee

    yield sit_down
    Trainee.abandon_sittings(demo_folder(demo))


@pytest.fixture
def deal(open_page, demo, behind_the_scenes):
    def sit_down(house, seed, options, **screen):
        school, person = behind_the_scenes
        people.choose_house(school, person, house)
        sitting = table.start(school, people.find(school, person.id), options, seed)
        trainee = Trainee(open_page(**screen), demo.url, demo_folder(demo))
        trainee.enter()
        trainee.house = house
        trainee.page.goto(f"{demo.url}/table/{sitting}")
        return trainee

    return sit_down

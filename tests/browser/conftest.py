import os
import warnings

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.browser.driving import SCREENS, Trainee, demo_folder, launch
from tests.serving import served
from trainer.school import School, people, practice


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


@pytest.fixture
def open_page(browser):
    """Opens pages, and fails the test if a script throws or the security policy blocks anything."""
    contexts, faults = [], []

    def page(screen="phone", locale="en", **options):
        contexts.append(browser.new_context(locale=locale, **SCREENS[screen], **options))
        opened = contexts[-1].new_page()
        opened.set_default_timeout(15_000)
        opened.on("pageerror", faults.append)
        opened.on("console", lambda line: "Security Policy" in line.text and faults.append(line))
        return opened

    yield page
    for context in contexts:
        context.close()
    assert faults == []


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

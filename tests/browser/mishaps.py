"""A real server that can lose its disk, or be killed, and people at work on each kind of page."""

import sys
from collections.abc import Callable
from contextlib import ExitStack, contextmanager
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest

from tests.browser.driving import UNTRUSTED_HOST, Candidate, Trainee
from tests.browser.signing_off import mark_points
from tests.exams.desk import amounts, publish
from tests.responses import right_response
from tests.serving import served
from tests.web.visitors import PASSWORD, rows
from trainer.school import people, table
from trainer.shift.state import Options

_ADMITTING_IT = f"""
from trainer import cli
from trainer.web.serving import reach
from trainer.web.hooks import connection

is_loopback = reach.is_loopback
reach.is_loopback = connection.is_loopback = lambda h: h == "{UNTRUSTED_HOST}" or is_loopback(h)
cli.main()
"""


class Site:
    def __init__(self, school, folder, stack: ExitStack):
        self.school, self.folder, self._stack, self.port = school, folder, stack, 0
        self._start()
        self.url = f"http://{UNTRUSTED_HOST}:{self.port}"

    def _start(self):
        command = (sys.executable, "-c", _ADMITTING_IT)
        serving = served("--port", str(self.port), data=self.folder, command=command)
        server = self._stack.enter_context(serving)
        self._process, self.port = server.process, urlsplit(server.url).port

    @contextmanager
    def killed(self):
        self._process.kill()
        self._process.wait()
        yield
        self._start()

    @contextmanager
    def disk_full(self):
        """The server may write to no file."""
        if sys.platform != "linux":
            pytest.skip("Only Linux can limit a running process.")
        import resource

        usual = resource.prlimit(self._process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self._process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
        yield
        resource.prlimit(self._process.pid, resource.RLIMIT_FSIZE, usual)

    def end_sign_ins(self):
        with self.school.db.writing() as db:
            db.exec_driver_sql("DELETE FROM sign_ins")

    def count(self, source):
        return rows(self.school, f"SELECT count(*) FROM {source}")[0][0]

    @staticmethod
    def wait_until_all_is_sent(page):
        page.wait_for_function("() => !Object.keys(localStorage).some(k => /^unsent/.test(k))")

    def sign_in(self, page, username):
        page.goto(f"{self.url}/sign-in")
        page.fill("#username", username)
        page.fill("#password", PASSWORD)
        page.press("#password", "Enter")
        page.wait_for_url(lambda url: "sign-in" not in url)
        return page


class Work(NamedTuple):
    """One thing to do on a page, where the page tells of trouble, and the row that it makes."""

    do: Callable[[], object]
    told: str
    row: str


def _right_answer(site, page, kind=Trainee):
    trainee = kind(page, site.url, site.folder, real_time=True)
    trainee.house = "progressive"
    tap = trainee.fill_in(right_response(trainee.question), trainee.question)
    return Work(lambda: page.click(tap), "#trouble", "answers")


def _open(site, page, path):
    page.goto(site.url + path)


def drill(site, page, visit):
    _open(site, page, f"/sittings/{visit('ana').start('ace-table')}")
    return _right_answer(site, page)


def practice_table(site, page, visit):
    sitting = table.start(site.school, people.find(site.school, 1), Options("practice", 1), 1)
    _open(site, page, f"/table/{sitting}")
    return _right_answer(site, page)


def up_to_the_deal(site, page, visit):
    """At a practice table with one player, where nothing but the dealing is left to the trainee."""
    begun = visit("ana").post("/table", mode="practice", players=1, phases="deal")
    _open(site, page, begun.location)
    trainee = Trainee(page, site.url, site.folder, real_time=True)
    trainee.house = "progressive"
    while right_response(trainee.question)["verb"] != "deal":
        trainee.answer(right_response(trainee.question))
    return trainee


def spot(site, page, visit):
    _open(site, page, visit("ana").post("/spot/start/progressive").location)
    page.click("[data-do=step]")
    page.click("[data-do=stop]")
    page.wait_for_timeout(450)
    return Work(page.locator("[data-mistake]").first.click, "#trouble", "answers")


def _attempt(site, visit):
    publish(visit("raul"), [*amounts(site.school, 1), "drill:totals"])
    return visit("ana").post("/exams/1/attempts/1").location


def written_answer(site, page, visit):
    _open(site, page, _attempt(site, visit))
    return Work(lambda: page.fill("[name=given]", "7"), ".saving", "exam_answers")


def exam_table(site, page, visit):
    _open(site, page, _attempt(site, visit) + "/questions")
    return _right_answer(site, page, Candidate)


def hand_in(site, page, visit):
    _open(site, page, _attempt(site, visit) + "/review")
    return Work(lambda: page.click("#hand-in button"), ".unsent", "grades")


def observer(site, page, visit):
    _open(site, page, "/floor/audits/observe")
    page.check("[name=mode][value=quick]")
    page.get_by_role("button", name="Ana", exact=True).click()
    page.wait_for_selector(".observer[data-waiting]")
    return Work(lambda: page.click("#count"), "#trouble", "observation_taps WHERE kind = 'round'")


def table_test(site, page, visit):
    begun = visit("carmen").post("/trainees/1/sign-off/table-tests?house=progressive")
    _open(site, page, begun.location)
    return Work(lambda: mark_points(page, [0]), "[data-said]", "table_tests WHERE version = 2")


def builder(site, page, visit):
    _open(site, page, "/desk/situations")
    page.click("form:has(#skill) button")
    page.wait_for_selector("#bench")
    page.wait_for_load_state()

    def write_a_note():
        page.fill("#note-es", "Mi nota")
        page.click("#save-caption")

    return Work(write_a_note, "#problem", "situations WHERE revision = 2")


def question_editor(site, page, visit):
    _open(site, page, "/desk/questions/new")
    page.fill("[name=question]", "Who decides?")
    page.fill("[name='1-text']", "The dealer")
    page.fill("[name='2-text']", "The supervisor")
    page.check("[name=right][value='2']")
    return Work(lambda: page.click("[value=save]"), ".unsent", "written_revisions")


SCRIPTED = {
    drill: "ana",
    practice_table: "ana",
    spot: "ana",
    written_answer: "ana",
    exam_table: "ana",
    observer: "carmen",
    table_test: "carmen",
}
FORMS = {hand_in: "ana", question_editor: "raul"}
EVERY_PAGE = SCRIPTED | {builder: "raul"} | FORMS

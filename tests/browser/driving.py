"""Drive the app in a real browser, by the taps that a trainee would make."""

import os
import re
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

from trainer.files.rulebooks import shipped
from trainer.shift import as_question, state
from trainer.store.sittings import unpacked
from trainer.words.questions import worded

SCREENS = {
    "phone": {"viewport": {"width": 360, "height": 680}, "has_touch": True, "is_mobile": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}
_DOUBLE_TAP_MS = 400
# A name for loopback that the browser trusts no more than a classroom's address.
UNTRUSTED_HOST = "school.test"


def launch(playwright):
    """The browser named in TRAINER_BROWSER, one on the PATH, or else Playwright's own."""
    names = (os.environ.get("TRAINER_BROWSER", ""), "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    rules = f"--host-resolver-rules=MAP {UNTRUSTED_HOST} 127.0.0.1"
    return playwright.chromium.launch(executable_path=path, args=[rules])


def demo_folder(server):
    return Path(re.search(r"\((.+)\)", server.printed)[1])


class Trainee:
    """Reads the answer key from the database, since the browser is never given it."""

    def __init__(self, page, url, folder, real_time=False):
        self.page, self.url, self.database = page, url, folder / "trainer.db"
        self._pass_time = page.wait_for_timeout if real_time else page.clock.fast_forward
        if not real_time:
            page.clock.install()

    @staticmethod
    def abandon_sittings(folder):
        """So that the next start deals a new sitting, in place of resuming one."""
        with closing(sqlite3.connect(folder / "trainer.db")) as db, db:
            db.execute("UPDATE sittings SET length = answered")

    def enter(self, role="trainee"):
        self.page.goto(f"{self.url}/sign-in")
        self.page.click(f"[name=role][value={role}]")

    def start(self, skill, house="progressive"):
        self.page.goto(f"{self.url}/drills")
        self.page.click(f"[name=house][value={house}]")
        self.page.click(f"form[action$='/{skill}'] button")
        self.page.wait_for_selector(".stage")
        self.page.wait_for_load_state()

    def query(self, sql, *values):
        with closing(sqlite3.connect(self.database)) as db, db:
            return db.execute(sql, values).fetchall()

    @property
    def place(self):
        """The sitting and the number of the question that is being asked, if one is."""
        action = self.page.get_attribute(".stage", "action")
        return action and tuple(map(int, re.findall(r"\d+", action)))

    @property
    def shift(self):
        [(stored,)] = self.query("SELECT state FROM shifts WHERE sitting_id = ?", self.place[0])
        return state.restored(stored)

    @property
    def question(self):
        if "/table/" in self.page.url:
            return worded(as_question.posed(self.shift, shipped(self.house)))
        [(stored,)] = self.query(
            "SELECT question FROM items WHERE sitting_id = ? AND number = ?", *self.place
        )
        return unpacked(stored)

    def pause(self):
        """So that the next tap is not taken for the second half of a double tap."""
        self._pass_time(_DOUBLE_TAP_MS + 1)

    def stop_the_clock(self):
        """So that only `pause` puts time between two taps."""
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 1)

    def hold_the_next_reply(self, address="**/answers/*"):
        """Gives what lets it through."""
        held = []
        self.page.route(address, lambda route: held.append(route), times=1)

        def release():
            while not held:
                self.page.evaluate("0")  # Playwright hears of a request only while it is called
            held[0].continue_()

        return release

    def fill_in(self, response, question):
        """Make every tap but the last, and return the last."""
        page = self.page
        control = next(each for each in question.controls if each.verb == response["verb"])
        last = f"[data-verb={control.verb}]"
        last = last if page.query_selector(last) else None

        def then(tap):
            nonlocal last
            if last:
                page.click(last)
                self.pause()
            last = tap

        for field in control.fields:
            value = response[field.name]
            if field.kind == "spot":
                seat = value.partition("/")[0]
                then(f"button[data-spot='{seat}']")
                if sum(option.partition("/")[0] == seat for option in field.options) > 1:
                    then(f"[data-pick='{value}']")
            elif field.kind == "choice":
                if value != field.default:
                    then(f"[data-field={field.name}][data-value='{value}']:visible")
            else:
                then(".tray:not([hidden]) [type=submit]")
                page.fill(f"input[name={field.name}]", value)
        return last

    def tap_and_wait(self, selector):
        with self.next_turn():
            self.page.click(selector)

    @contextmanager
    def next_turn(self):
        """Waits, on leaving, until a reply is on the table."""
        said = self.page.query_selector("[data-announce]") or self.page.query_selector(".stage")
        yield
        self.page.wait_for_function("said => !said.isConnected", arg=said, polling=5)
        self.pause()

    def answer(self, response):
        self.tap_and_wait(self.fill_in(response, self.question))

    def carry_on(self):
        """Move on from a marked answer. False once the sitting is over."""
        if self.place:
            return True
        if not self.page.query_selector("[data-next]"):
            return False
        self.tap_and_wait("[data-next]")
        return True


class Candidate(Trainee):
    @property
    def question(self):
        attempt_id, number = self.place
        asked = """SELECT question FROM items JOIN attempts ON sitting_id = questions_id
                   WHERE attempts.id = ? AND items.number = ?"""
        return unpacked(self.query(asked, attempt_id, number)[0][0])

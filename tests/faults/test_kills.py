"""The real server is killed again and again while a class answers. Run with -s for the figures."""

import json
import shutil
import sqlite3
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPException
from random import Random
from tempfile import TemporaryDirectory
from threading import Event
from time import monotonic, sleep
from typing import NamedTuple

import msgspec
import pytest

from benchmarks.clients import PASSWORD, Client, enrol
from tests.dealers import as_action, faultless
from tests.exams.desk import TABLE, publish
from tests.serving import served
from tests.web.visitors import Visitor
from trainer.drills import DRILLS
from trainer.questions.grading import is_right, read_response
from trainer.school import School, people, practice, table, written
from trainer.school.demo.responses import simulated_response
from trainer.school.exams import sitting as exam_sitting
from trainer.shift import flow, marking
from trainer.shift.state import Options
from trainer.store import answers, attempts, groups
from trainer.store.people import Role
from trainer.web.app import create_app
from trainer.words.amounts import read_amount

EACH = 100  # answers that a trainee gives
PATIENCE = 120  # seconds


class Tap(NamedTuple):
    path: str
    fields: dict
    key: tuple  # with `stored`, what must be found in the database
    stored: tuple


def _tap(path, sitting_id, number, response, given, verdicts):
    stored = msgspec.json.encode(given).decode(), *verdicts
    return Tap(f"{path}/answers/{number}", response, ("item", sitting_id, number), stored)


def _questions(school, path, sitting_id, rng):
    with school.db.reading() as db:
        items = answers.items_of(db, sitting_id, 1, 1000)
    for item in (each for each in items if not each.answer):
        response = simulated_response(item.question, rng, slip=rng.random() < 0.1)
        given = read_response(item.question.controls, response, read_amount)
        yield _tap(path, sitting_id, item.number, response, given, [is_right(item.question, given)])


def at_drills(school, person, rng):
    # A mistake at the ace table adds a question, so it cannot be planned ahead.
    for skill in rng.sample(sorted(DRILLS.keys() - {"ace-table"}), len(DRILLS) - 1):
        if DRILLS[skill].offered(school.book("progressive").settings):
            sitting_id = practice.start(school, person, "progressive", skill, rng.getrandbits(32))
            yield from _questions(school, f"/sittings/{sitting_id}", sitting_id, rng)


def at_the_table(school, person, rng):
    options, book, seed = (
        Options("practice", players=7),
        school.book_of(person),
        rng.getrandbits(32),
    )
    sitting_id, shift = table.start(school, person, options, seed), flow.begin(book, options, seed)
    for number in range(1, EACH + 1):
        response = faultless(shift, book, rng)
        result = marking.mark(shift, book, given := as_action(response))
        verdicts, shift = [result.correct] * result.counts, result.shift
        yield _tap(f"/table/{sitting_id}", sitting_id, number, response, given, verdicts)


def at_the_exam(school, person, rng):
    attempt_id = exam_sitting.start(school, person, 1, 1)
    with school.db.reading() as db:
        attempt, paper = attempts.by_id(db, attempt_id), attempts.paper_of(db, attempt_id)
    path, numbers = f"/attempts/{attempt_id}", [each.number for each in paper if each.written]
    questions = _questions(school, f"{path}/questions", attempt.questions_id, rng)
    for stamp in range(1, EACH + 1):
        if stamp % 2 and (question := next(questions, None)):
            yield question
        else:
            number, typed = rng.choice(numbers), f"{rng.randrange(1, 999)}.50"
            fields, key = {"given": typed, "stamp": stamp}, ("written", attempt_id, number, stamp)
            yield Tap(f"{path}/written/{number}", fields, key, (json.dumps([typed]),))


def prepare(folder, count, rng):
    """Each trainee's taps, by username."""
    school = School(folder)
    names, (boss,) = enrol(school, count, Role.TRAINEE), enrol(school, 1, Role.PIT_BOSS)
    cast = {each.username: each for each in people.everyone(school)}
    with school.db.writing() as db:
        group_id = groups.add(db, "Simulated", "progressive")
        groups.join(db, group_id, Role.TRAINEE, [cast[name].id for name in names])
    gift = "\n\n".join(f"Type {n}. {{#{n}}}" for n in range(1, 11))
    parts = [f"written:{each}" for each in written.import_gift(school, cast[boss], gift, ())]
    author = Visitor(create_app(school, "for the author"))
    author.sign_in(boss, PASSWORD)
    publish(author, [*parts, "drill:totals"], parts__10__count=20, minutes=120)
    plans = {}
    for number, name in enumerate(names):
        taps = (at_drills, at_the_table, at_the_exam)[number % 3](school, cast[name], rng)
        plans[name] = [tap for _, tap in zip(range(EACH), taps, strict=False)]
    school.db.close()
    return plans


@contextmanager
def a_copy_of(folder):
    """So that it is the server, and not the check, that recovers the log."""
    with TemporaryDirectory() as aside:
        for each in folder.glob("trainer.db*"):
            shutil.copy(each, aside)
        with closing(sqlite3.connect(f"{aside}/trainer.db")) as db:
            yield db


def stored_in(db):
    verdicts, found = {}, {}
    for answer_id, correct in db.execute(
        "SELECT answer_id, correct FROM marks UNION ALL SELECT answer_id, correct FROM held_marks"
    ):
        verdicts.setdefault(answer_id, []).append(bool(correct))
    for answer_id, *key, given in db.execute("SELECT id, sitting_id, number, given FROM answers"):
        found.setdefault(("item", *key), []).append((given, *verdicts.get(answer_id, ())))
    for *key, given in db.execute("SELECT attempt_id, number, stamp, given FROM exam_answers"):
        found.setdefault(("written", *key), []).append((given,))
    return found


def faults_in(db, acknowledged, planned):
    """An answer that was not acknowledged may be missing, but if it is there it is whole."""
    found, wanted = stored_in(db), {tap.key: [tap.stored] for tap in planned}
    faults = Counter(
        lost=sum(tap.key not in found for tap in acknowledged),
        changed_or_doubled=sum(wanted.get(key) != each for key, each in found.items()),
        damaged=db.execute("PRAGMA integrity_check").fetchall() != [("ok",)],
    )
    (faults["miscounted"],) = db.execute(
        """SELECT count(*) FROM sittings AS s
        WHERE answered != (SELECT count(*) FROM answers WHERE sitting_id = s.id)
        OR answered_right != (SELECT coalesce(sum(correct), 0) FROM answers AS a
            JOIN (SELECT answer_id, correct FROM marks UNION ALL
                SELECT answer_id, correct FROM held_marks) ON answer_id = a.id
            WHERE sitting_id = s.id)"""
    ).fetchone()
    return +faults


class Class:
    """Each sends an answer until the server acknowledges it, as the browser's script does."""

    def __init__(self, plans):
        self.plans, self.planned = plans, [tap for taps in plans.values() for tap in taps]
        self.acknowledged, self.up, self.dismissed = [], Event(), Event()

    def answer(self, client):
        for tap in self.plans[client.username]:
            while self.up.wait(PATIENCE) and not self.dismissed.is_set():
                try:
                    client.post(tap.path, TABLE, **tap.fields)
                except (OSError, HTTPException):
                    client.hang_up()
                    sleep(0.05)
                else:
                    self.acknowledged.append(tap)
                    break

    def wait_for(self, count, answering):
        until = monotonic() + PATIENCE
        while len(self.acknowledged) < count:
            assert monotonic() < until
            for ended in (each for each in answering if each.done()):
                ended.result()
            sleep(0.005)


def run(folder, trainees, kills, seed, sabotage=lambda: None):
    """The first faults that are found, and the run's figures."""
    rng, port, answering, figures = Random(seed), "0", [], Counter()
    group = Class(prepare(folder, trainees, rng))
    share = len(group.planned) // (kills + 1)
    with ThreadPoolExecutor(trainees) as pool:
        try:
            for life in range(kills + 1):
                with served("--port", port, data=folder) as server:
                    if not answering:
                        port = server.url.rpartition(":")[2]
                        clients = [Client(server.url, name) for name in group.plans]
                        answering = [pool.submit(group.answer, each) for each in clients]
                    group.up.set()
                    more = len(group.acknowledged) + rng.randint(share // 4, share)
                    group.wait_for(more if life < kills else len(group.planned), answering)
                    if life < kills:
                        sleep(rng.uniform(0, 0.02))
                        group.up.clear()
                        server.process.kill()
                        figures["kills among answers"] += len(group.acknowledged) < len(
                            group.planned
                        )
                sleep(0.2)  # for replies that were already on their way
                sabotage()
                with a_copy_of(folder) as db:
                    if faults := faults_in(db, group.acknowledged, group.planned):
                        return faults, figures
                    figures["stored, then resent"] += len(stored_in(db)) - len(group.acknowledged)
        finally:
            group.dismissed.set()
            group.up.set()
    figures.update(tap.path.split("/")[1] for tap in group.acknowledged)
    return Counter(), figures


def test_every_acknowledged_answer_is_there_once_after_twenty_kills(tmp_path):
    faults, figures = run(tmp_path, trainees=50, kills=20, seed=1)
    print(dict(figures))
    assert not faults
    assert figures["kills among answers"] == 20
    assert figures["sittings"] + figures["table"] + figures["attempts"] == 50 * EACH


def test_the_check_sees_a_log_that_is_lost(tmp_path):
    faults, _ = run(tmp_path, 3, 1, 2, (tmp_path / "trainer.db-wal").unlink)
    print(dict(faults))
    assert set(faults) == {"lost"}


@pytest.mark.parametrize(
    ("sql", "fault"),
    [
        (
            "CREATE TEMP TABLE one AS SELECT * FROM marks LIMIT 1; UPDATE one SET id = NULL;"
            "INSERT INTO marks SELECT * FROM one",
            "changed_or_doubled",
        ),
        ("UPDATE sittings SET answered = answered + 1 WHERE id = 1", "miscounted"),
    ],
)
def test_the_check_sees_a_second_mark_and_a_wrong_counter(tmp_path, sql, fault):
    def sabotage():
        with closing(sqlite3.connect(tmp_path / "trainer.db")) as db:
            db.executescript(sql)

    assert run(tmp_path, 3, 1, 2, sabotage)[0][fault] == 1

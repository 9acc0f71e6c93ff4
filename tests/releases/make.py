"""Run as a module, it stores a small simulated casino as this release writes it."""

import lzma
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from argon2 import PasswordHasher
from sqlalchemy import update

from tests.assignments.giving import answer, give, resend
from tests.observing.observer import start
from tests.situations import STANDS, situation
from tests.web import house_forms
from tests.web.building import Bench
from tests.web.visitors import PASSWORD, Visitor, rows
from trainer.school import demo, people, table
from trainer.school.demo.responses import Learner
from trainer.school.practice import Reply
from trainer.shift.state import Options
from trainer.store import credentials
from trainer.store.schema import people as accounts
from trainer.web.app import create_app


def small_demo(folder):
    """Every trainee of the demo is there, but only two have practised."""
    idle = {"sittings": 0, "drills": (), "auditions": False}
    trainees = {name: each._replace(**idle) for name, each in demo._TRAINEES.items()}
    for name, work in (("trainee1", {"drills": ("ace-table",)}), ("trainee2", {"auditions": True})):
        trainees[name] = trainees[name]._replace(sittings=1, **work)
    with patch.object(demo, "_TRAINEES", trainees):
        return demo.open_demo(folder)


def leave_work_unfinished(school, visit, ids):
    person, rng = people.find(school, ids["trainee3"]), Random(1)
    sitting_id = table.start(school, person, Options("audition", 3), seed=1)
    for _ in range(5):
        item = table.turn(school, person, sitting_id).asking
        response = Learner(0.2).respond(item.question, rng)
        table.answer(school, person, sitting_id, Reply(item.number, response, "es"))
    trainee = visit("trainee4")
    trainee.post("/spot/start/european")
    trainee.answer(sitting := trainee.start("payouts", "european"), trainee.items(sitting)[0])
    observer = start(visit("supervisor"), dealer=str(ids["trainee1"]))
    observer.bets(1)
    observer.up_to_the_payment()


def fill_the_other_tables(school, visit, ids):
    supervisor, boss, trainee = visit("supervisor"), visit("pit-boss"), visit("trainee5")
    today = f"{school.local_now():%Y-%m-%d}"
    terms = {"to": f"person-{ids['trainee5']}", "starts_on": today, "due_on": today}
    give(supervisor, **terms, skill="cut", answers=5)
    answer(trainee, "+++++", "cut")
    ((given,),) = rows(school, "SELECT max(id) FROM assignments")
    resend(supervisor, f"/floor/assignments/{given}", answers=20)
    resend(supervisor, "/floor/assignments/course?house=progressive", **{"week-cut": 2})
    boss.post("/desk/houses/set-up/european", name="Simulated house", revision=1)
    house_forms.copy(boss, name="Simulated draft")
    Bench.of_file(boss, situation(STANDS)).card(1, 0, "9h")
    ((exam,),) = rows(school, "SELECT min(id) FROM exams")
    granted = {
        "act": "extend",
        "person": ids["trainee7"],
        "minutes": 5,
        "once": "1",
        "reason": "Simulated",
    }
    supervisor.post(f"/floor/exams/{exam}", **granted)
    visit("admin").post(f"/people/{ids['trainee7']}/erase", typed="trainee7")
    Visitor(supervisor.client.application).sign_in("trainee9", "a wrong password")
    with school.db.writing() as db:
        credentials.add_app(db, ids["supervisor2"], "SIMULATED234567A" * 2, 1, school.now())
        credentials.require_app(db, True)


def build(folder):
    school = small_demo(folder)
    with school.db.writing() as db:
        db.execute(
            update(accounts).values(password_hash=PasswordHasher(2, 19456, 1).hash(PASSWORD))
        )
    app = create_app(school, "for a fixture")
    app.testing = True

    def visit(username):
        visitor = Visitor(app)
        assert visitor.sign_in(username).status_code == 303
        return visitor

    ids = dict(rows(school, "SELECT username, id FROM people"))
    leave_work_unfinished(school, visit, ids)
    fill_the_other_tables(school, visit, ids)
    school.db.close()


def main():
    with TemporaryDirectory() as folder:
        build(Path(folder))
        path = Path(folder, "trainer.db")
        with closing(sqlite3.connect(path)) as db:
            tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            empty = [t for (t,) in tables if not db.execute(f'SELECT 1 FROM "{t}"').fetchone()]
            (revision,) = db.execute("SELECT version_num FROM alembic_version").fetchone()
            db.execute("VACUUM")
        if empty:
            raise SystemExit(f"Give these tables a row, in {__file__}: {', '.join(empty)}")
        with Path(__file__).with_name(f"{revision}.db.xz").open("xb") as target:
            target.write(lzma.compress(path.read_bytes(), preset=9))
            print(target.name)


if __name__ == "__main__":
    main()

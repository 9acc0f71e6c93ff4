"""The yardstick: the least that a graded answer could take, on the app's server and database.

It checks a sign-in and a CSRF token, selects, inserts, updates, commits durably and renders a line.
"""

import sys
from pathlib import Path

from flask import Flask, abort, redirect, request, session
from flask_wtf import CSRFProtect
from sqlalchemy import Column, Integer, MetaData, Table, Text, bindparam, insert, select, update

from trainer.store.database.sqlite import SqliteDatabase
from trainer.web.serving.listener import Listener, listen
from trainer.web.serving.reach import LOOPBACK, Reach
from trainer.web.serving.server_log import logging_to

metadata = MetaData()
counts = Table("counts", metadata, Column("name", Text, primary_key=True), Column("n", Integer))
given = Table("given", metadata, Column("id", Integer, primary_key=True), Column("answer", Text))
COUNT = select(counts.c.n).where(counts.c.name == bindparam("who"))
ADD, RECOUNT = insert(given), update(counts).where(counts.c.name == bindparam("who"))


def bare_app(database):
    app = Flask(__name__)
    app.secret_key = "only for a benchmark"
    CSRFProtect(app)
    form = app.jinja_env.from_string('<input name="csrf_token" value="{{ csrf_token() }}">')
    verdict = app.jinja_env.from_string("<p>{{ answer }} is answer {{ n }}.</p>")

    @app.route("/sign-in", methods=["GET", "POST"])
    def sign_in():
        if request.method == "POST":
            session["name"] = request.form["username"]
            with database.writing() as db:
                db.execute(insert(counts), {"name": session["name"], "n": 0})
            return redirect("/")
        return form.render()

    @app.post("/answer")
    def answer():
        who = {"who": session.get("name") or abort(401)}
        with database.writing() as db:
            n = db.scalar(COUNT, who) + 1
            db.execute(ADD, {"answer": request.form["answer"]})
            db.execute(RECOUNT, {"n": n, **who})
        return verdict.render(answer=request.form["answer"], n=n)

    return app


if __name__ == "__main__":
    database = SqliteDatabase(Path(sys.argv[1]) / "bare.db")
    with database.writing() as db:
        metadata.create_all(db)
    with logging_to(None), listen(LOOPBACK, 0) as listening:
        listener = Listener(bare_app(database), listening, Reach())
        print(f"Serving on http://{LOOPBACK}:{listening.getsockname()[1]}", flush=True)
        listener.run()

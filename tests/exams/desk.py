"""Write an exam and sit it, over HTTP."""

from datetime import timedelta
from itertools import count

from tests.dealers import response_for
from tests.responses import right_response, wrong_response
from tests.web.house_forms import soup
from trainer.questions.written import credit
from trainer.school import people, written
from trainer.school.situations import import_file
from trainer.shift.expectations import expected
from trainer.shift.state import restored
from trainer.store import attempts, exams, shifts

RAUL = 4
TABLE = {"X-Table": "1"}
_ticks = count(1)
BLACKJACK = b"""
title = { en = "An odd blackjack" }
shoe = "4c  Ah 9s Kd 9h"
[[rounds]]
boxes = [{ seat = 1, bet = 25 }]
ask = ["settle 1"]
"""


def local(school, **ahead):
    """As it is typed into a form."""
    return f"{school.local_now() + timedelta(**ahead):%Y-%m-%dT%H:%M}"


def amounts(school, how_many, tags=()):
    """Questions whose answer is in their text."""
    gift = "\n\n".join(f"Type {n}. {{#{n}}}" for n in range(1, how_many + 1))
    return add_gift(school, gift, tags)


def add_gift(school, gift, tags=()):
    ids = written.import_gift(school, people.find(school, RAUL), gift, tags)
    return [f"written:{each}" for each in ids]


def add_situation(school, content=BLACKJACK, house=None):
    return f"situation:{import_file(school, people.find(school, RAUL), 's.toml', content, house)}"


class Editor:
    def __init__(self, author, house="progressive", kind="exam", url=None):
        self.author, made = author, {"house": house, "kind": kind, "once": next(_ticks)}
        self.url = url or author.post("/desk/exams", **made).location
        self.id = int(self.url.rpartition("/")[2])

    def fields(self):
        inputs = soup(self.author.get(self.url)).select("main > form input[name]")
        sent = (
            i for i in inputs if i.get("type") not in ("radio", "checkbox") or "checked" in i.attrs
        )
        return {each["name"]: each.get("value", "") for each in sent}

    def send(self, then="save", fields=None, **typed):
        typed = {name.replace("__", "-"): value for name, value in typed.items()}
        data = {**(fields or self.fields()), **typed, "then": then}
        return self.author.client.post(self.url, data=data)

    def do(self, then="save", **typed):
        response = self.send(then, **typed)
        assert response.status_code == 303, soup(response).select(".error")
        return response


def publish(author, parts, house="progressive", **terms):
    editor = Editor(author, house)
    editor.do("add", add=parts, title_en="Week one")
    editor.do("publish", **terms)
    return editor


class Sitter:
    def __init__(self, visitor, exam_id=1, number=1, url=None):
        self.visitor, self.school = visitor, visitor.school
        self.url = url or visitor.post(f"/exams/{exam_id}/attempts/{number}").location
        self.id = int(self.url.rpartition("/")[2])

    @property
    def attempt(self):
        with self.school.db.reading() as db:
            return attempts.by_id(db, self.id)

    @property
    def paper(self):
        with self.school.db.reading() as db:
            return attempts.paper_of(db, self.id)

    @property
    def items(self):
        return self.visitor.items(self.attempt.questions_id)

    def write(self, number, given, stamp=None):
        fields = {"given": given, "stamp": stamp or next(_ticks)}
        return self.visitor.post(f"{self.url}/written/{number}", TABLE, **fields)

    def write_all(self, wrong=()):
        """For amounts and single choices."""
        for entry in (each for each in self.paper if each.written):
            question, right = entry.written, entry.number not in wrong
            tries = (
                [str(question.options[0].amount), "999"] if question.kind == "amount" else "1234"
            )
            given = next(each for each in tries if credit(question, (each,)) == right)
            assert self.write(entry.number, given).status_code == 200

    def tap(self, item, right=True):
        response = (right_response if right else wrong_response)(item.question)
        return self.visitor.post(f"{self.url}/questions/answers/{item.number}", TABLE, **response)

    def tap_all(self, wrong=()):
        for item in self.items:
            assert self.tap(item, item.number not in wrong).status_code in (200, 303)

    @property
    def shift(self):
        with self.school.db.reading() as db:
            kept = shifts.load(db, self.attempt.rounds_id)
        shift = restored(kept.state)
        return None if shift.over else shift

    def step(self, habit=None):
        stage = soup(self.visitor.get(f"{self.url}/rounds", headers=TABLE)).form
        with self.school.db.reading() as db:
            version_id = exams.published(db, self.attempt.edition_id).book_version_id
        shift, book = self.shift, self.school.version(version_id)
        right = response_for(shift, book, expected(shift, book.settings)[0].action)
        return self.visitor.post(
            stage["action"], TABLE, **((habit and habit(shift, book)) or right)
        )

    def hand_in(self):
        assert self.visitor.post(f"{self.url}/hand-in").status_code == 303
        return self.result

    @property
    def result(self):
        return self.visitor.read(f"{self.url}/result")


def step_in(supervisor, act, *person_ids, exam_id=1, **more):
    fields = {
        "act": act,
        "person": list(person_ids),
        "once": next(_ticks),
        "reason": "Fire drill",
        **more,
    }
    return supervisor.post(f"/floor/exams/{exam_id}", **fields)

"""A browser without scripts, for testing the app over HTTP."""

import re

from bs4 import BeautifulSoup
from sqlalchemy import text

from tests.responses import right_response, wrong_response
from trainer.store import answers

PASSWORD = "a long enough password"


def words(response):
    return " ".join(BeautifulSoup(response.text, "html.parser").get_text(" ").split())


def rows(school, sql):
    with school.db.reading() as db:
        return [tuple(row) for row in db.execute(text(sql))]


class Visitor:
    def __init__(self, app):
        self.client, self.school = app.test_client(), app.extensions["school"]
        self._token = self._username = None

    def get(self, path, **options):
        return self.client.get(path, **options)

    def read(self, path, **options):
        response = self.get(path, follow_redirects=True, **options)
        assert response.status_code == 200
        return words(response)

    @property
    def token(self):
        if not self._token:
            self._token = re.search(r'csrf_token" value="([^"]+)', self.get("/sign-in").text)[1]
        return self._token

    def post(self, path, headers=None, **fields):
        response = self.client.post(
            path, data={"csrf_token": self.token, **fields}, headers=headers
        )
        if "Set-Cookie" in response.headers:
            self._token = None
        return response

    def sign_in(self, username, password=PASSWORD, path="/sign-in"):
        self._username = username
        return self.post(path, username=username, password=password)

    def come_back(self):
        """Signs in again, after a wait that has outlasted the sign-in."""
        assert self.sign_in(self._username).status_code == 303

    def start(self, skill, house="progressive"):
        response = self.post(f"/drills/{house}/{skill}")
        assert response.status_code == 303
        return int(response.location.rpartition("/")[2])

    def items(self, sitting):
        with self.school.db.reading() as db:
            return answers.items_of(db, sitting, 1, 1000)

    def send(self, sitting, number, response):
        return self.post(f"/sittings/{sitting}/answers/{number}", {"X-Table": "1"}, **response)

    def answer(self, sitting, item, right=True, **more):
        response = (right_response if right else wrong_response)(item.question)
        return self.send(sitting, item.number, {**response, **more})

    def sit(self, skill, house="progressive", right=lambda item: True):
        sitting = self.start(skill, house)
        for item in self.items(sitting):
            assert self.answer(sitting, item, right(item)).status_code == 200
        return sitting

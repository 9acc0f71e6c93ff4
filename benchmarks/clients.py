"""Signed-in visitors over real HTTP."""

import json
import re
from functools import partial
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from benchmarks.timing import seconds
from trainer.school import links, people
from trainer.store import people as stored
from trainer.store.people import Role

PASSWORD = "only for a benchmark"
TABLE = {"X-Table": "1"}


def enrol(school, count, role):
    """Usernames of new people who have the password above. It is hashed once."""
    names = [f"{role}{n}" for n in range(count)]
    first, link = people.add(school, names[0], f"Simulated {names[0]}", {role})
    links.use_link(school, link, PASSWORD)
    with school.db.writing() as db:
        hashed = stored.password_hash(db, first.id)
        for name in names[1:]:
            added = stored.add(db, name, f"Simulated {name}", [Role(role)], school.now())
            stored.change(db, added, password_hash=hashed)
    return names


class Reply(NamedTuple):
    status_code: int
    location: str | None
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class Client:
    """It has the calls of the tests' `Visitor`, so that their helpers work a real server."""

    patient = False  # gives a refusal as any other reply

    def __init__(self, url, username, school=None):
        self.username, self.school, self.cookies = username, school, {}
        self._connection = HTTPConnection(urlsplit(url).netloc, timeout=300)
        self._read_token(self.get("/sign-in"))
        assert self.post("/sign-in", username=username, password=PASSWORD).location
        self._read_token(self.get("/sign-in"))

    def _read_token(self, page):
        self.token = re.search(r'csrf_token" value="([^"]+)', page.text)[1]

    def _request(self, method, path, body=None, headers=()):
        sent = {"Cookie": "; ".join(self.cookies.values()), **dict(headers)}
        self._connection.request(method, path, body, sent)
        response = self._connection.getresponse()
        if response.status >= 400 and not self.patient:
            raise RuntimeError(f"{method} {path}: {response.status}")
        for cookie in response.headers.get_all("Set-Cookie", ()):
            self.cookies[cookie.partition("=")[0]] = cookie.partition(";")[0]
        return response

    def _reply(self, *request):
        response = self._request(*request)
        return Reply(
            response.status,
            response.getheader("Location"),
            response.read().decode(errors="replace"),
        )

    def get(self, path):
        return self._reply("GET", path)

    def post(self, path, headers=None, **fields):
        kind = {"Content-Type": "application/x-www-form-urlencoded", **(headers or {})}
        return self._reply("POST", path, urlencode({**fields, "csrf_token": self.token}), kind)

    def upload(self, path, file, **fields):
        with file.open("rb") as source:
            form = {"csrf_token": self.token, "file": FileStorage(source, file.name), **fields}
            boundary, body = encode_multipart(form)
        kind = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        return self._reply("POST", path, body, kind)

    def download(self, path, posting=False):
        sent = ("POST", path, None, {"X-CSRFToken": self.token}) if posting else ("GET", path)
        response = self._request(*sent)
        while response.read(1 << 16):
            pass

    def hang_up(self):
        """The next request connects again."""
        self._connection.close()

    def times(self, path, count=40):
        """Of a page that has been opened once."""
        return [seconds(partial(self.get, path)) for _ in range(count + 1)][1:]

"""A browser without scripts, for testing the real server over a socket."""

import re
import socket
import sqlite3
from contextlib import closing
from http.client import HTTPConnection, HTTPMessage
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from tests.responses import right_response, wrong_response
from tests.web.visitors import PASSWORD
from trainer.store.sittings import unpacked

LINK = re.compile(r"https?://[\w.:-]+/link/[\w-]+")


class Reply(NamedTuple):
    status: int
    headers: HTTPMessage
    text: str


def stored(folder, sql, *values):
    with closing(sqlite3.connect(folder / "trainer.db")) as db:
        return db.execute(sql, values).fetchall()


class Remote:
    """`connect` takes a host and a port, and gives a connected socket."""

    def __init__(self, url, connect=socket.create_connection):
        self.url, self._connect = url, connect
        self.cookies, self.cookies_set = {}, []

    def request(self, method, address, body=None, headers=()):
        where = urlsplit(self.url)
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        usual = {"Host": where.netloc, "Cookie": cookies, "Referer": f"{self.url}/"}
        assert address.startswith(("/", f"{self.url}/"))
        with closing(HTTPConnection(where.netloc)) as connection:
            connection.sock = self._connect((where.hostname, where.port))
            connection.sock.settimeout(60)
            connection.request(method, address.removeprefix(self.url), body, usual | dict(headers))
            response = connection.getresponse()
            reply = Reply(response.status, response.headers, response.read().decode())
        for cookie in reply.headers.get_all("Set-Cookie", ()):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
            self.cookies_set.append(cookie)
        return reply

    def get(self, address, headers=()):
        return self.request("GET", address, headers=headers)

    @property
    def token(self):
        return re.search(r'csrf_token" value="([^"]+)', self.get("/sign-in").text)[1]

    def post(self, address, headers=(), **fields):
        body = urlencode({"csrf_token": self.token, **fields}, doseq=True)
        form = {"Content-Type": "application/x-www-form-urlencoded", **dict(headers)}
        return self.request("POST", address, body, form)

    def sign_in(self, username, headers=()):
        return self.post("/sign-in", headers, username=username, password=PASSWORD)

    def use_link(self, link, **names):
        assert self.post(link, password=PASSWORD, again=PASSWORD, **names).status == 303

    def make_the_admin(self, printed):
        self.use_link(LINK.search(printed)[0], username="ines", name="Ines")

    def add(self, username, role):
        """Their one-time link."""
        page = self.post("/people", username=username, name=username.title(), roles=role)
        return LINK.search(page.text)[0]

    def start(self, folder):
        """Of each question in a new drill: its address, and the question from the database."""
        sitting = self.post("/drills/progressive/cut").headers["Location"]
        sql = "SELECT number, question FROM items WHERE sitting_id = ? ORDER BY number"
        items = stored(folder, sql, sitting.rpartition("/")[2])
        return [(f"{sitting}/answers/{number}", unpacked(each)) for number, each in items]

    def sit(self, folder):
        """A whole drill, with only its second answer wrong. Checks the marks stored."""
        asked = self.start(folder)
        for index, (address, question) in enumerate(asked):
            response = (wrong_response if index == 1 else right_response)(question)
            assert self.post(address, {"X-Table": "1"}, **response).status == 200
        marks = [correct for (correct,) in stored(folder, "SELECT correct FROM marks ORDER BY id")]
        assert marks == [1, 0, *[1] * (len(asked) - 2)]

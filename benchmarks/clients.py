"""Signed-in visitors over real HTTP."""

import re
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

from trainer.school import access, people

PASSWORD = "only for a benchmark"


def enrol(school, count, role):
    """Usernames of new people who have the password above."""
    names = [f"{role}{n}" for n in range(count)]
    for name in names:
        _, link = people.add(school, name, f"Simulated {name}", {role})
        access.use_link(school, link, PASSWORD)
    return names


class Client:
    def __init__(self, url, username):
        self.username = username
        self.connection = HTTPConnection(urlsplit(url).netloc, timeout=60)
        self.headers = {"Content-Type": "application/x-www-form-urlencoded"}
        self.cookies = {}
        self.read_token()
        self.post("/sign-in", {"username": username, "password": PASSWORD})
        self.read_token()

    def read_token(self):
        self.token = re.search(r'csrf_token" value="([^"]+)', self.get("/sign-in"))[1]

    def request(self, method, path, body=None, headers=()):
        self.connection.request(method, path, body, {**self.headers, **dict(headers)})
        response = self.connection.getresponse()
        text = response.read().decode()
        if response.status >= 400:
            raise RuntimeError(f"{method} {path}: {response.status}")
        for cookie in response.headers.get_all("Set-Cookie", ()):
            self.cookies[cookie.partition("=")[0]] = cookie.partition(";")[0]
            self.headers["Cookie"] = "; ".join(self.cookies.values())
        return response.getheader("Location") or text

    def get(self, path, headers=()):
        return self.request("GET", path, headers=headers)

    def post(self, path, fields, headers=()):
        return self.request("POST", path, urlencode({**fields, "csrf_token": self.token}), headers)

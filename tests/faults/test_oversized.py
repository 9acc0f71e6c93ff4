"""Oversized input to the real server and commands, under caps on memory and CPU time."""

import os
import re
import resource
import shutil
import socket
import subprocess
import sys
from functools import cache
from html import unescape
from io import BytesIO
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from tests import oversized as big
from tests.oversized import MB, SHEET, STYLES, TEXTS
from tests.serving import TRAINER, served
from tests.web.visitors import PASSWORD

CAP = 768 * MB  # the kernel gives a process no more
MOST_MEMORY, MOST_SECONDS = 300 * MB, 10
LOG, QUESTIONS = "/floor/audits/upload", "/desk/questions/import"
ROSTER, RULEBOOK, SITUATION = (
    "/floor/groups/1/roster",
    "/desk/houses/import",
    "/desk/situations/import",
)
swollen = cache(big.swollen)
WORKBOOKS = {
    **{
        f"1 GB in {part}": (lambda p=part: swollen(p, 1025), "MB")
        for part in (SHEET, TEXTS, STYLES)
    },
    **{
        f"1 GB understated in {part}": (lambda p=part: big.understated(swollen(p, 1025), p), "XLSX")
        for part in (SHEET, TEXTS, STYLES)
    },
    **big.TABLES,
}


def _capped(pid=0):
    resource.prlimit(pid, resource.RLIMIT_DATA, (CAP, CAP))


def _judge(name, seconds, peak):
    print(f"\n{name}: {seconds:.2f} CPU s, peak {peak // MB} MB")
    assert seconds < MOST_SECONDS
    assert peak < MOST_MEMORY


class Staff:
    def __init__(self, server, username):
        self.url, self.proc = server.url, Path(f"/proc/{server.process.pid}")
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        form = {"username": username, "password": PASSWORD, "csrf_token": self.token()}
        self.opener.open(f"{self.url}/sign-in", urlencode(form).encode()).close()

    def token(self):
        with self.opener.open(f"{self.url}/sign-in") as page:
            return re.search(r'csrf_token" value="([^"]+)', page.read().decode())[1]

    def _seconds(self):
        """With those of the children that it has waited for."""
        ticks = (self.proc / "stat").read_text().rpartition(")")[2].split()[11:15]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")

    def refused(self, name, path, body, kind):
        (self.proc / "clear_refs").write_text("5")  # the peak starts afresh
        before = self._seconds()
        with pytest.raises(HTTPError) as reply:
            self.opener.open(Request(self.url + path, body, {"Content-Type": kind}), timeout=300)
        peak = int(re.search(r"VmHWM:\s+(\d+)", (self.proc / "status").read_text())[1]) << 10
        assert reply.value.code in (400, 413, 422)
        _judge(f"{path}, {name}", self._seconds() - before, peak)
        return unescape(reply.value.read().decode())

    def uploads(self, name, path, content):
        form = {"csrf_token": self.token(), "house": "european"}
        boundary, body = encode_multipart(form | {"file": FileStorage(BytesIO(content), "big.txt")})
        page = self.refused(name, path, body, f"multipart/form-data; boundary={boundary}")
        return re.search(r"big\.txt: ([^<]*)", page)[1]


@pytest.fixture
def server(cast_folder, tmp_path_factory):
    """A new one each time, since a process keeps memory that earlier refusals have used."""
    shutil.copy(cast_folder / "trainer.db", data := tmp_path_factory.mktemp("data"))
    with served(data=data) as running:
        _capped(running.process.pid)
        yield running


@pytest.fixture
def staff(server):
    signed_in = cache(lambda username: Staff(server, username))
    return lambda path: signed_in("carmen" if path.startswith("/floor") else "raul")


# A child's peak counts its parent's memory, so a small process starts the command.
_MEASURED = """
import resource, subprocess, sys
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(status, used.ru_utime + used.ru_stime, used.ru_maxrss << 10)
"""


def command_refuses(name, *arguments):
    command = [sys.executable, "-c", _MEASURED, *TRAINER, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=_capped, check=True)
    status, seconds, peak = done.stdout.split()
    assert status == "2", done.stderr
    _judge(f"trainer {arguments[0]}, {name}", float(seconds), int(peak))
    return done.stderr


@pytest.mark.parametrize("name", WORKBOOKS)
def test_a_workbook_is_refused_everywhere(staff, name, tmp_path):
    make, words = WORKBOOKS[name]
    (file := tmp_path / "big").write_bytes(content := make())
    for path in (QUESTIONS, LOG) + (ROSTER,) * (len(content) < MB):
        assert words in staff(path).uploads(name, path, content)
    assert words in command_refuses(name, "audit", file, "--rules", "european")


@pytest.mark.parametrize(
    ("name", "make", "words"),
    [
        ("empty texts", lambda: big.workbook(TEXTS, "</sst>", "<si/>", 7 * MB), "00000 cells"),
        ("empty rows", lambda: big.workbook(piece="<row/>", times=6 * MB), "00000 cells"),
        ("one text in every cell", big.one_text_in_every_cell, "40 MB"),
        ("a million questions", lambda: b"{}\n\n" * MB, "5000"),
    ],
)
def test_a_small_file_of_questions_cannot_ask_for_much_work(staff, name, make, words):
    assert words in staff(QUESTIONS).uploads(name, QUESTIONS, make())


@pytest.mark.parametrize(
    ("name", "piece", "words"),
    [
        ("one line", b"x", "1048576"),
        ("one quoted row", b'"\n",', "1048576"),
        ("empty lines", b"\n", "1048576"),
    ],
)
def test_an_endless_csv_is_refused(staff, tmp_path, name, piece, words):
    head = f"{big.HEADER}\n".encode()
    assert words in staff(LOG).uploads(name, LOG, head + piece * (15 * MB // len(piece)))
    with (file := tmp_path / "big").open("wb") as target:
        target.write(head + piece * 4 * MB)
        target.truncate(2000 * MB)
    assert words in command_refuses(name, "audit", file, "--rules", "european")


@pytest.mark.parametrize("name", big.TOMLS)
def test_toml_is_refused_everywhere(staff, tmp_path, name):
    text, words = big.TOMLS[name]
    for path in (RULEBOOK, SITUATION):
        assert words in staff(path).uploads(name, path, text.encode())
    (file := tmp_path / "big").write_text(text)
    assert words in command_refuses(name, "referee", file)


def test_a_form_of_ten_million_fields_is_refused(staff):
    kind = "application/x-www-form-urlencoded"
    assert "10000 fields" in staff(LOG).refused("ten million fields", LOG, b"a&" * 10**7, kind)


def test_a_body_over_the_servers_limit_is_explained_in_both_languages(server):
    address = urlsplit(server.url)
    with socket.create_connection((address.hostname, address.port), 60) as line:
        line.sendall(f"POST {LOG} HTTP/1.1\r\nContent-Length: {2**32}\r\n\r\n".encode())
        reply = line.makefile("rb").read().decode()
    assert " 413 " in reply
    assert "the server takes: 20 MB" in reply
    assert "el servidor: 20 MB" in reply

"""A server that is told to stop answers whatever it had been asked."""

import os
import signal
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import pytest

from tests.remote import Remote, stored
from tests.responses import right_response
from tests.serving import accepts, served, soon

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows ends a process untold")
TRAINEES = 12  # three for each of the server's threads


def half_sent(server, trainee, address, question):
    """The connection, and the last byte of the answer."""
    body = urlencode({"csrf_token": trainee.token, **right_response(question)}).encode()
    headers = {
        "Cookie": "; ".join(map("=".join, trainee.cookies.items())),
        "Content-Type": "application/x-www-form-urlencoded",
        "Content-Length": len(body),
        "X-Table": "1",
    }
    connection = HTTPConnection(urlsplit(server.url).netloc, timeout=60)
    connection.request("POST", address, body[:-1], headers)
    return connection, body[-1:]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT], ids=["SIGTERM", "Ctrl+C"])
def test_answers_running_queued_and_still_arriving_are_stored_and_acknowledged(tmp_path, stop):
    data, log = tmp_path / "data", tmp_path / "log"
    with ExitStack() as cleanup:
        server = cleanup.enter_context(
            served(data=data, stderr=cleanup.enter_context(log.open("w")))
        )
        admin, answers = Remote(server.url), []
        admin.make_the_admin(server.printed)
        for number in range(TRAINEES):
            trainee = Remote(server.url)
            trainee.use_link(admin.add(f"trainee{number}", "trainee"))
            answers.append(half_sent(server, trainee, *trainee.start(data)[0]))
            cleanup.callback(answers[-1][0].close)
        *complete, (arriving, last_byte) = answers
        port = urlsplit(server.url).port
        idle = cleanup.enter_context(socket.create_connection(("127.0.0.1", port), 60))
        # The lock holds the answers back until the server has been told to stop.
        with closing(sqlite3.connect(data / "trainer.db", timeout=30)) as db:
            db.execute("BEGIN IMMEDIATE")
            for connection, rest in complete:
                connection.send(rest)
            server.process.send_signal(stop)
            soon(lambda: not accepts(port))
            assert idle.recv(1) == b""
        arriving.send(last_byte)
        for connection, _ in answers:
            reply = connection.getresponse()
            assert (reply.status, b"stage" in reply.read()) == (200, True)
        assert server.process.wait(60) == 0
    assert not (data / "trainer.db-wal").exists()
    assert stored(data, "SELECT count(*) FROM marks WHERE correct") == [(TRAINEES,)]
    assert log.read_text().endswith(": Stopped\n")
    assert "cut off" not in log.read_text()


def test_clients_that_never_pause_get_whole_replies_and_do_not_hold_it_up(tmp_path):
    replies = []

    def keep_asking(netloc):
        with closing(HTTPConnection(netloc, timeout=60)) as connection:
            for _ in range(10_000):
                connection.request("GET", "/sign-in")
                reply = connection.getresponse()
                replies.append((reply.status, reply.read().rstrip().endswith(b"</html>")))
                if reply.will_close:
                    return "told to go"
        return "served for ever"

    with served(data=tmp_path) as server, ThreadPoolExecutor(TRAINEES) as pool:
        ends = pool.map(keep_asking, [urlsplit(server.url).netloc] * TRAINEES)
        soon(lambda: len(replies) > 200)
        server.process.terminate()
        assert set(ends) == {"told to go"}
        assert server.process.wait(60) == 0
    assert set(replies) == {(200, True)}


def test_a_second_ctrl_c_does_not_wait_for_a_stalled_request(tmp_path):
    with (tmp_path / "log").open("w") as log, served(data=tmp_path / "data", stderr=log) as server:
        port = urlsplit(server.url).port
        with socket.create_connection(("127.0.0.1", port)) as stalled:
            stalled.sendall(b"GET /sign-in HTTP/1.1\r\n")
            server.process.send_signal(signal.SIGINT)
            soon(lambda: not accepts(port))
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(20) == 0
    assert "Connections cut off unfinished" in (tmp_path / "log").read_text()

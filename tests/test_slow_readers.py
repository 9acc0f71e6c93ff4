"""Downloads that nobody reads, on the real listener."""

import socket
import sys
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection, IncompleteRead
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest

from tests.serving import served, soon

EXPORTING = """
import sys
from flask import Flask
from trainer.web import exports
from trainer.web.serving.listener import Listener, listen
from trainer.web.serving import slow_readers
from trainer.web.serving.reach import LOOPBACK, Reach

slow_readers.LONGEST_STALL = float(sys.argv[1])
app, under_way = Flask("exporting"), []

def chunks(megabytes):
    under_way.append(1)
    try:
        yield from [b"x" * 2**16] * 16 * megabytes
    finally:
        under_way.pop()

@app.get("/export/<int:megabytes>")
def export(megabytes):
    return exports._as_if_in_this_request(chunks(megabytes))

@app.get("/under-way")
def count():
    return str(len(under_way))

with listen(LOOPBACK, 0) as socket:
    listener = Listener(app, socket, Reach())
    print(f"Serving on http://{LOOPBACK}:{socket.getsockname()[1]}", flush=True)
    listener.run()
"""


def exporting(longest_stall):
    return served(command=(sys.executable, "-c", EXPORTING, str(longest_stall)))


def download(server, megabytes):
    connection = HTTPConnection(urlsplit(server.url).netloc, timeout=10)
    connection.request("GET", f"/export/{megabytes}")
    connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**18)
    return closing(connection)


def under_way(server):
    with urlopen(f"{server.url}/under-way", timeout=10) as reply:
        return int(reply.read())


def test_paused_downloads_hold_up_nobody_and_can_be_resumed():
    with exporting(longest_stall=60) as server, ExitStack() as cleanup:
        paused = [cleanup.enter_context(download(server, 20)).getresponse() for _ in range(6)]
        assert under_way(server) == 6
        assert [len(each.read()) for each in paused] == [20 << 20] * 6


def test_one_that_stays_paused_is_cut_off_and_does_not_pass_for_whole():
    with exporting(longest_stall=1) as server, download(server, 20) as connection:
        paused = connection.getresponse()
        soon(lambda: under_way(server) == 0, seconds=10)
        with pytest.raises(IncompleteRead):
            paused.read()


def test_one_that_is_only_slow_is_not_cut_off():
    with exporting(longest_stall=3) as server, download(server, 40) as connection:
        slow, size = connection.getresponse(), 0
        while piece := slow.read(2**20):
            size += len(piece)
            time.sleep(0.15)
        assert size == 40 << 20

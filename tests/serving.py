"""The real server, as a process of its own."""

import atexit
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest

from trainer.school.demo import open_demo

TRAINER = (sys.executable, "-m", "trainer")
# The command, but with a copy of the database named first in place of a demo built afresh.
_FROM_A_COPY = """
import shutil, sys
from trainer import cli, school
from trainer.web.serving import server

built = sys.argv.pop(1)

def copied(folder):
    shutil.copy(built, folder)
    return school.School(folder)

server.open_demo = copied
cli.main()
"""


class Server(NamedTuple):
    url: str
    printed: str
    process: subprocess.Popen


def environment(data=None, more=None):
    """Without the developer's own database and key."""
    own = ("DATABASE_URL", "TRAINER_SECRET_KEY")
    usual = {name: value for name, value in os.environ.items() if name not in own}
    return usual | ({"TRAINER_DATA": str(data)} if data else {}) | (more or {})


@cache
def built_demo():
    """The folder goes when the test run ends."""
    folder = TemporaryDirectory(prefix="trainer-built-demo-")
    atexit.register(folder.cleanup)
    open_demo(Path(folder.name)).db.close()
    return Path(folder.name) / "trainer.db"


@contextmanager
def served(*options, data=None, command=TRAINER, cwd=None, env=None, stderr=None):
    """Each demo is a copy of one that is built once, unless `data` or `command` is given."""
    if "--demo" in options and data is None and command == TRAINER:
        command = (sys.executable, "-c", _FROM_A_COPY, str(built_demo()))
    arguments = [*command, "serve", "--port", "0", *options]
    with subprocess.Popen(
        arguments,
        stdout=subprocess.PIPE,
        stderr=stderr,
        text=True,
        errors="replace",
        env=environment(data, env),
        cwd=cwd,
    ) as process:
        try:
            printed = ""
            for line in process.stdout:
                printed += line
                if address := re.match(r"Serving on (\S+)", line):
                    yield Server(address[1], printed, process)
                    return
            raise RuntimeError(f"The server did not start:\n{printed}")
        finally:
            process.terminate()


def need(available, what):
    """Skips the test without it, except in CI."""
    if not available:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This test needs {what}.")


def soon(check, seconds=30):
    """What `check` returns, once that is true."""
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(0.02)
    return found


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0

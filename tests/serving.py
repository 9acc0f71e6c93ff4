"""The real server, as a process of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple


class Server(NamedTuple):
    url: str
    printed: str
    process: subprocess.Popen


@contextmanager
def served(*options, data=None, command=(sys.executable, "-m", "trainer"), cwd=None):
    env = {**os.environ, **({"TRAINER_DATA": str(data)} if data else {})}
    arguments = [*command, "serve", "--port", "0", *options]
    with subprocess.Popen(
        arguments, stdout=subprocess.PIPE, text=True, env=env, cwd=cwd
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

"""Run every test that uses a school on a throw-away PostgreSQL. Arguments go to pytest."""

import os
import signal
import subprocess
import sys

from tests.postgres.server import VARIABLE, throwaway_server

signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # by way of stopping the server
with throwaway_server() as server:
    print(server.sql("SELECT version()")[0][0], flush=True)
    command = [sys.executable, "-m", "pytest", *(sys.argv[1:] or ["-n", "2"])]
    status = subprocess.call(command, env={**os.environ, VARIABLE: str(server.folder)})
sys.exit(status)

"""A real PostgreSQL server in a folder of its own, reached only by a socket in that folder."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote
from uuid import uuid4

import psycopg

VARIABLE = "TRAINER_TEST_POSTGRES"  # the folder of the server that `make test-postgres` started
PASSWORD = "s3cret@of/the%tests"
# Defaults that differ from SQLite's ways, so that the app cannot lean on them.
_SETTINGS = """
listen_addresses = ''
unix_socket_directories = '{folder}'
port = 5432
fsync = off
autovacuum = off
timezone = 'Pacific/Auckland'
default_transaction_isolation = 'repeatable read'
synchronous_commit = off
"""


def program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    if found := (debian[-1] if debian else shutil.which(name)):
        return str(found)
    raise SystemExit(f"PostgreSQL's {name} was not found. Install PostgreSQL 15 or later.")


class Server:
    def __init__(self, folder):
        self.folder = Path(folder)

    def url(self, database, user="trainer", password=PASSWORD):
        return f"postgresql://{user}:{quote(password, safe='')}@/{database}?host={self.folder}"

    def sql(self, statement, database="postgres"):
        """As the superuser. The app itself only owns its database."""
        with psycopg.connect(self.url(database, "postgres"), autocommit=True) as connection:
            done = connection.execute(statement)
            return done.fetchall() if done.description else None

    @contextmanager
    def database(self, options=""):
        name = f"test_{uuid4().hex}"
        self.sql(f"CREATE DATABASE {name} OWNER trainer {options}")
        try:
            yield name
        finally:
            self.sql(f"DROP DATABASE {name} WITH (FORCE)")

    def run(self, name, *arguments, check=True):
        """PostgreSQL refuses to run as root."""
        user = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}
        command = [program(name), "-D", self.folder / "data", *arguments]
        subprocess.run(command, cwd=self.folder, check=check, stdout=subprocess.DEVNULL, **user)

    def start(self):
        self.run("pg_ctl", "start", "--wait", "--log", self.folder / "log")

    def stop(self, check=True):
        """As in a crash."""
        self.run("pg_ctl", "stop", "--wait", "--mode=immediate", check=check)


@contextmanager
def throwaway_server():
    with TemporaryDirectory(prefix="trainer-pg-") as folder:
        server = Server(folder)
        (server.folder / "password").write_text(PASSWORD)
        if os.geteuid() == 0:
            for path in (server.folder, server.folder / "password"):
                shutil.chown(path, "nobody")
        server.run(
            "initdb",
            *("--username=postgres", "--pwfile=password", "--auth=password", "--no-sync"),
            *("--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=es"),
        )
        with (server.folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(_SETTINGS.format(folder=folder))
        try:
            server.start()
            server.sql(f"CREATE ROLE trainer LOGIN PASSWORD '{PASSWORD}'")
            yield server
        finally:
            server.stop(check=False)


def shared_server():
    """None in an ordinary run, which is on SQLite."""
    return Server(os.environ[VARIABLE]) if VARIABLE in os.environ else None

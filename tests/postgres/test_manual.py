"""The manual's commands set up a database, dump it and restore it."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.postgres.server import PASSWORD, program
from tests.test_docs import blocks
from tests.web.visitors import rows
from trainer.school import School, people
from trainer.store.people import Role


def test_a_casino_is_set_up_dumped_and_restored(server, tmp_path):
    set_up, dump, restore = blocks("server.md#PostgreSQL", "sh")
    env = {
        "PATH": f"{Path(program('pg_dump')).parent}:{os.defpath}",
        "PGHOST": str(server.folder),
        "PGUSER": "postgres",
        "PGPASSWORD": PASSWORD,
    }

    def run(commands, typed=""):
        shell = ["sh", "-ec", commands.replace("sudo -u postgres ", "")]
        # With no terminal, the password is read from the input.
        subprocess.run(
            shell, input=typed, text=True, env=env, cwd=tmp_path, check=True, start_new_session=True
        )

    run(set_up, "its own\n" * 2)
    school = School(tmp_path, url=server.url("casino", "casino", "its own"))
    people.add(school, "ana", "Ana Núñez", {Role.TRAINEE})
    run(dump)
    with pytest.raises(subprocess.CalledProcessError):
        run(dump.replace("custom casino", "custom unreachable"))
    school.db.close()
    run(restore)

    restored = School(tmp_path, url=server.url("restored", "casino", "its own"))
    people.add(restored, "beto", "Beto", {Role.TRAINEE})
    assert rows(restored, "SELECT id, name FROM people ORDER BY id") == [
        (1, "Ana Núñez"),
        (2, "Beto"),
    ]
    assert rows(restored, "SELECT person_id FROM links") == [(2,)]
    restored.db.close()

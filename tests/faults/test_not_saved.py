"""The real server on a full disk, and with its database locked. Run with -s for the figures."""

import errno
import shutil
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random
from time import monotonic

import pytest

from benchmarks.clients import Client, enrol
from tests.exams.desk import TABLE
from tests.faults.test_kills import a_copy_of, faults_in, prepare
from tests.serving import TRAINER, served
from trainer.school import School
from trainer.store.people import Role

# Mounts a small disk at $0 that only the server sees, for the data in $1 and for temporary files.
_ON_A_SMALL_DISK = (
    'mount -t tmpfs -o size=64m,mode=700 small "$0" && cp "$1"/trainer.db "$0" && shift'
)
_EXPORT = "/floor/audits?show=confirmed&format=xlsx"


class Patient(Client):
    patient = True

    def send(self, path, fields, headers=TABLE):
        reply = self.post(path, headers, **fields)
        return reply.status_code, reply.text

    def send_log(self, folder, size):
        (log := folder / "log.csv").write_text("x" * size)
        reply = self.upload("/floor/audits/upload", log)
        return reply.status_code, reply.text


def fill(path):
    with path.open("wb", buffering=0) as filler, pytest.raises(OSError) as stopped:  # noqa: PT011
        any(not filler.write(bytes(1 << 16)) for _ in range(2000))
    assert stopped.value.errno == errno.ENOSPC


def test_a_full_disk_says_not_saved_and_the_retry_works(tmp_path):
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rm", "true"]).returncode:
        pytest.skip("needs a mount namespace")
    (data := tmp_path / "data").mkdir()
    (disk := tmp_path / "disk").mkdir()
    plans, school = prepare(data, 3, Random(3)), School(data)
    staff = [enrol(school, 1, role)[0] for role in (Role.SUPERVISOR, Role.ADMIN)]
    school.db.close()
    script = f'{_ON_A_SMALL_DISK} && TMPDIR="$0" exec "$@"'
    command = ("unshare", "-rm", "sh", "-c", script, str(disk), str(data), *TRAINER)
    with served(data=disk, command=command) as server:
        inside = Path(f"/proc/{server.process.pid}/root{disk}")
        trainees = [Patient(server.url, name) for name in plans]
        supervisor, admin = (Patient(server.url, name) for name in staff)
        fill(inside / "filler")
        for client in trainees:
            tap = plans[client.username][0]
            for code, said in (("en", "Not saved"), ("es", "No se guardó")):
                status, text = client.send(tap.path, tap.fields, {**TABLE, "Accept-Language": code})
                assert (status, text.startswith(said)) == (503, True)
            page = client.get("/progress").location or "/progress"  # in an exam, the attempt
            assert client.get(page).status_code == 200
        # Past what waitress holds in memory, and past only what Werkzeug does.
        for size in (3_000_000, 518_000):
            status, text = supervisor.send_log(tmp_path, size)
            assert (status, "Not saved" in text) == (503, True)
        assert supervisor.get("/floor").status_code == 200
        refused = supervisor.get(_EXPORT)
        assert (refused.status_code, "disk is full" in refused.text) == (503, True)
        status, text = admin.send("/people/backups/download", {}, {})
        assert (status, "too full" in text) == (503, True)

        (inside / "filler").unlink()
        taps = [(client, tap) for client in trainees for tap in plans[client.username][:5]]
        assert {client.send(tap.path, tap.fields)[0] for client, tap in taps} == {200}
        assert supervisor.send_log(tmp_path, 3_000_000)[0] == 400
        assert supervisor.get(_EXPORT).status_code == 200
        assert admin.send("/people/backups/download", {}, {})[1].startswith("SQLite format 3")
        # By its reply, the download before it is closed.
        assert admin.get("/people/backups").status_code == 200
        assert list((inside / "backups").iterdir()) == []
        with a_copy_of(inside) as db:
            assert not faults_in(db, sent := [tap for _, tap in taps], sent)


def test_a_locked_database_refuses_a_whole_class_before_a_browser_gives_up(tmp_path):
    plans = prepare(tmp_path, 50, Random(4))
    taps = [each[0] for each in plans.values()]
    with served(data=tmp_path) as server, ThreadPoolExecutor(50) as pool:
        clients = [Patient(server.url, name) for name in plans]

        def all_answer():
            began = monotonic()
            replies = pool.map(lambda c, tap: c.send(tap.path, tap.fields)[0], clients, taps)
            return set(replies), monotonic() - began

        with closing(sqlite3.connect(tmp_path / "trainer.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            for attempt in ("first", "second"):
                statuses, took = all_answer()
                print(f"50 answers refused, {attempt} try: {took:.1f} s")
                assert statuses == {503}
                assert took < 8
            assert clients[0].get("/progress").status_code == 200
        assert clients[0].send(taps[0].path, taps[0].fields)[0] == 200
        assert all_answer()[0] == {200}
    with a_copy_of(tmp_path) as db:
        assert not faults_in(db, taps, taps)

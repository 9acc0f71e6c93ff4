"""Uploading a table log while others use the server, and the reports on many audits."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from benchmarks.audit import LOGS, repeated
from benchmarks.clients import Client, enrol
from benchmarks.timing import seconds, spread
from tests.serving import served
from trainer.files.audited.summary import Share, Summary
from trainer.files.audited.summing import summarise
from trainer.files.logs import read_log, write_log
from trainer.school import School
from trainer.store import groups, people
from trainer.store.audits import filing
from trainer.store.people import Role
from trainer.words.language import language

HOUSE = "progressive"


def _school(folder, trainees):
    school = School(folder)
    [supervisor], [trainee] = enrol(school, 1, Role.SUPERVISOR), enrol(school, 1, Role.TRAINEE)
    with school.db.writing() as db:
        ids = [
            people.add(db, f"d{n}", f"D {n}", [Role.TRAINEE], school.now()) for n in range(trainees)
        ]
        group_id = groups.add(db, "Simulated", HOUSE)
        groups.join(db, group_id, Role.TRAINEE, ids)
        groups.join(db, group_id, Role.SUPERVISOR, [1])
    return school, supervisor, trainee, ids


def _send(client, path):
    with path.open("rb") as source:
        form = {"csrf_token": client.token, "house": HOUSE, "file": FileStorage(source, path.name)}
        boundary, body = encode_multipart(form)
    kind = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
    return seconds(lambda: client.request("POST", "/floor/audits/upload", body, kind))


def _uploads(folder):
    school, supervisor, trainee, _ = _school(folder, 1)
    school.db.close()
    with served(data=folder) as server, ThreadPoolExecutor() as apart:
        uploader, other = Client(server.url, supervisor), Client(server.url, trainee)

        def write():
            return seconds(lambda: other.post("/house", {"house": HOUSE}))

        yield "another visitor's write, no upload", spread([write() for _ in range(200)])
        for kind, count, suffix in (
            ("mistakes", 2_000, "csv"),
            ("mistakes", 100_000, "csv"),
            ("clean", 249_000, "csv"),
            ("clean", 50_000, "xlsx"),
        ):
            repeated(LOGS / f"{HOUSE}--{kind}.csv", path := folder / "log.csv", count)
            if suffix == "xlsx":
                with path.open("rb") as source, (path := folder / "log.xlsx").open("wb") as target:
                    write_log(target, "xlsx", language("en"), read_log(path, source))
            sending, times = apart.submit(_send, uploader, path), [write(), write()]
            while not sending.done():
                times.append(write())
            yield f"upload {count:,} rows, {kind}, {suffix}", f"{sending.result():.1f} s"
            yield (
                "  another's write meanwhile",
                f"{spread(times)}, worst {max(times) * 1000:.0f} ms",
            )


def _reports(folder, rng, trainees, audits):
    """Each audit has four dealers, with five findings each."""
    school, supervisor, _, ids = _school(folder, trainees)
    with (sample := LOGS / f"{HOUSE}--mistakes.csv").open("rb") as source:
        entries = summarise(sample, read_log(sample, source), school.book(HOUSE)).shares[""].entries
    head = {"uploader_id": 1, "source": "upload", "title": "", "filed_at": school.now()}
    head["rulebook_version_id"] = school.version_ids[HOUSE]
    with school.db.writing() as db:
        for n in range(audits):
            dealers = {str(each): each for each in rng.sample(ids, 4)}
            shares = {name: Share(200, entries=rng.sample(entries, 5)) for name in dealers}
            day = date(2026, 1, 1) + timedelta(n % 365)
            filing.add(db, Summary(shares), dealers, day=day, once=str(n), **head)
    school.db.close()
    with served(data=folder) as server:
        client = Client(server.url, supervisor)
        for path in ("", "/1", "/findings/1", f"?trainee={ids[0]}"):
            times = [seconds(lambda p=path: client.get(f"/floor/audits{p}")) for _ in range(21)]
            yield f"/floor/audits{path}, {audits * 20:,} findings", spread(times[1:])


def run(rng):
    with TemporaryDirectory() as folder:
        yield from _uploads(Path(folder))
    for trainees, audits in ((30, 20), (500, 1_000)):
        with TemporaryDirectory() as folder:
            yield from _reports(Path(folder), rng, trainees, audits)

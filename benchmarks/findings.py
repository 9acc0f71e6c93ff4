"""The reports on many audits."""

from datetime import date, timedelta
from pathlib import Path

from benchmarks.casino import newly_set_up
from benchmarks.logs import HOUSE, dealt
from benchmarks.timing import spread
from trainer.files.audited.summary import Share, Summary
from trainer.files.audited.summing import summarise
from trainer.store import groups
from trainer.store.audits import filing
from trainer.store.people import Role


def fill(school, rng, trainees, audits):
    """Each audit has four dealers, with five findings each."""
    rows, ids = dealt(rng, 5000, wrong=0.2), range(2, trainees + 2)
    entries = summarise(Path("log"), rows, school.book(HOUSE)).shares[""].entries
    head = {"uploader_id": 1, "source": "upload", "title": "", "filed_at": school.now()}
    head["rulebook_version_id"] = school.version_ids[HOUSE]
    with school.db.writing() as db:
        group_id = groups.add(db, "Simulated", HOUSE)
        groups.join(db, group_id, Role.TRAINEE, ids)
        groups.join(db, group_id, Role.SUPERVISOR, [1])
        for n in range(audits):
            dealers = {str(each): each for each in rng.sample(ids, 4)}
            shares = {name: Share(200, entries=rng.sample(entries, 5)) for name in dealers}
            day = date(2026, 1, 1) + timedelta(n % 365)
            filing.add(db, Summary(shares), dealers, day=day, once=str(n), **head)


def run(rng):
    for trainees, audits in ((50, 100), (500, 1_000)):
        with newly_set_up(supervisor=1, trainee=trainees) as casino:
            fill(casino.school, rng, trainees, audits)
            supervisor = casino.client(Role.SUPERVISOR)
            for path in ("", "/1", "/findings/1", "?trainee=2"):
                times = supervisor.times(f"/floor/audits{path}")
                yield f"/floor/audits{path}, {audits * 20:,} findings", spread(times)

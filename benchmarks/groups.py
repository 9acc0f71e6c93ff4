"""A roster, its slips, and one person's export and erasure."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import update

from benchmarks.clients import Client, enrol
from benchmarks.reports import fill
from benchmarks.timing import seconds, spread
from tests.serving import served
from trainer.files.roster import read_roster
from trainer.school import School, accounts, dossier, enrolling, groups, people, practice, slips
from trainer.store import answers, schema, sittings
from trainer.store.people import Role
from trainer.words.language import language


def _import(school, supervisor, group_id, size):
    content = "Name\n" + "\n".join(f"Simulated Trainee{n}" for n in range(size))
    entries = read_roster(Path("roster.csv"), content.encode()).entries
    digest = enrolling.preview(school, supervisor, group_id, entries).digest
    enrolling.import_roster(school, supervisor, group_id, entries, digest, {})


def _give_real_questions(school, person):
    """The filled rows have none, and an export reads them."""
    sitting_id = practice.start(school, person, school.default_house, "totals", seed=1)
    with school.db.writing() as db:
        question = sittings.packed(answers.items_of(db, sitting_id, 1, 1)[0].question)
        theirs = schema.sittings.select().filter_by(person_id=person.id)
        ids = [row.id for row in db.execute(theirs)]
        asked = update(schema.items).where(schema.items.c.sitting_id.in_(ids))
        db.execute(asked.values(question=question))


def run(rng):
    for size, marks in ((30, 60_000), (500, 1_000_000)):
        with TemporaryDirectory() as folder:
            school, scale = School(Path(folder)), f"{size} trainees, {marks:,} answers"
            [username] = enrol(school, 1, Role.SUPERVISOR)
            supervisor = people.find(school, 1)
            group_id = groups.create(school, supervisor, "Simulated", school.default_house)
            took = seconds(partial(_import, school, supervisor, group_id, size))
            yield f"preview and import a roster of {size}", f"{took:.2f} s"
            took = seconds(partial(slips.for_group, school, supervisor, group_id))
            yield f"issue {size} slips", f"{took:.2f} s"
            fill(school, rng, size, marks)
            trainee = people.find(school, 2)
            _give_real_questions(school, trainee)
            with served(data=folder) as server:
                client = Client(server.url, username)
                for path in ("/floor/groups", f"/floor/groups/{group_id}", "/trainees/2/account"):
                    times = [seconds(partial(client.get, path)) for _ in range(21)][1:]
                    yield f"{path}, {scale}", spread(times)
            took = seconds(partial(dossier.export, school, supervisor, 2, language("en")))
            yield f"export one person, {scale}", f"{took:.2f} s"
            took = seconds(partial(accounts.erase, school, supervisor, 2, trainee.username))
            yield f"erase one person, {scale}", f"{took:.2f} s"
            school.db.close()

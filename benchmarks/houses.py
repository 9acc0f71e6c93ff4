"""Following the published houses, and the pit boss's pages for them."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from benchmarks.clients import Client, enrol
from benchmarks.timing import seconds, spread
from tests.serving import served
from trainer.files.drafts import assumptions
from trainer.game.rulebook import Text
from trainer.school import School, people
from trainer.school.rules import drafting
from trainer.store.people import Role

OURS = "/desk/houses/own/house-0"


def fill(school, rng, houses, versions):
    [boss] = people.everyone(school)
    for n in range(houses):
        name = Text(f"House {n}", f"Casa {n}")
        house = drafting.copy(school, school.version_ids["progressive"], name)
        for version in range(versions):
            editing = drafting.find(school, house)
            draft = editing.draft.confirming({"seats": rng.randint(5, 9)})
            draft = draft.becoming(replace(draft.book, summary=Text(str(version), "")))
            drafting.change(school, house, editing.house.revision, draft)
            drafting.publish(school, boss, house, editing.house.revision + 1)


def run(rng):
    for houses, versions in ((1, 1), (50, 10)):
        size = f"{houses} houses of {versions} versions"
        with TemporaryDirectory() as folder:
            school = School(Path(folder))
            [boss] = enrol(school, 1, Role.PIT_BOSS)
            fill(school, rng, houses, versions)
            look = partial(school.book, "house-0")
            yield f"a house's current version, {size}", spread([seconds(look) for _ in range(500)])
            checklist = [f"{OURS}/checklist/{name}" for name in assumptions(look())]
            school.db.close()
            with served(data=folder) as server:
                client = Client(server.url, boss)
                for what, paths in (
                    ("the list of houses", ["/desk/houses"] * 21),
                    ("the longest form", [f"{OURS}/rules/play"] * 21),
                    ("a comparison", ["/desk/houses/compare?old=2&new=5"] * 21),
                    ("an assumption with its example", checklist),
                ):
                    times = [seconds(partial(client.get, path)) for path in paths][1:]
                    yield f"{what}, {size}", spread(times)

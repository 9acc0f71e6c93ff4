"""Following the published houses, and the pit boss's pages for them."""

from functools import partial

from msgspec.structs import replace

from benchmarks.casino import newly_set_up
from benchmarks.timing import seconds, spread
from trainer.files.rulebook_drafts import assumptions
from trainer.game.rulebook import Text
from trainer.school import people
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
    for houses, versions in ((5, 10), (50, 10)):
        with newly_set_up(pit_boss=1) as casino:
            fill(casino.school, rng, houses, versions)
            boss, size = casino.client(Role.PIT_BOSS), f"{houses} houses of {versions} versions"
            for what, path in (
                ("the list of houses", "/desk/houses"),
                ("the longest form", f"{OURS}/rules/play"),
                ("a comparison", "/desk/houses/compare?old=2&new=5"),
                ("what changed", "/desk/houses/changes?old=2&new=4"),
            ):
                yield f"{what}, {size}", spread(boss.times(path))
            names = assumptions(casino.school.book("house-0"))
            times = [seconds(partial(boss.get, f"{OURS}/checklist/{name}")) for name in names]
            yield f"an assumption with its example, {size}", spread(times[1:])

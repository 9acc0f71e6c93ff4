"""Planning and filling exam papers, and finding what changed between two rulebooks."""

from itertools import permutations

from benchmarks.timing import seconds, spread, with_the_mean
from tests.play.random_houses import random_book
from trainer.drills import offered
from trainer.drills.changes.differences import differences, sitting
from trainer.drills.examples.settings import example
from trainer.drills.sets.papers import fill, plan, plan_changes
from trainer.files.rulebooks import HOUSES, shipped
from trainer.game.settings import NAMES


def each_question(book, slots, rng, old=None):
    return [seconds(lambda slot=slot: fill(book, [slot], rng, old)) for slot in slots * 5]


def measure(kind, books, rng):
    planning, filling = [], []
    for book in books:
        for drill in offered(book):
            planning.append(seconds(lambda b=book, d=drill: plan(b, d.skill, 8, rng)))
            filling += each_question(book, plan(book, drill.skill, 8, rng), rng)
    yield f"planning a drill's slots, {kind}", spread(planning)
    yield f"a question of a paper, {kind}", with_the_mean(filling)
    pairs = list(permutations(books, 2))
    times = [t for o, n in pairs for t in each_question(n, plan_changes(o, n, 20, rng), rng, o)]
    yield f"a question of a quiz on what changed, {kind}", with_the_mean(times)
    times = [seconds(lambda pair=pair: differences(*pair)) for pair in pairs]
    yield f"the differences with their examples, {kind}", spread(times)
    times = [seconds(lambda pair=pair: sitting(*pair, rng)) for pair in pairs]
    yield f"a drill on what changed, {kind}", spread(times)
    times = [seconds(lambda b=book: [example(b, name) for name in NAMES]) for book in books]
    yield f"an example of every setting, {kind}", spread(times)


def run(rng):
    yield from measure("shipped houses", list(map(shipped, HOUSES)), rng)
    yield from measure("random houses", [random_book(rng) for _ in range(5)], rng)

"""Drawing a drill's questions and wording them in both languages."""

from time import perf_counter

from benchmarks.timing import with_the_mean
from tests.play.random_houses import random_book
from trainer.drills import DRILLS, offered
from trainer.files.rulebooks import HOUSES, shipped
from trainer.words.questions import worded


def each_question(drill, book, rng):
    """The questions of one situation are drawn together, and share its time."""
    for case in drill.plan(rng, {}):
        began = perf_counter()
        questions = list(map(worded, drill.questions(book, rng.getrandbits(64), case)))
        yield from [(perf_counter() - began) / len(questions)] * len(questions)


def run(rng):
    times, houses = {}, [*map(shipped, HOUSES), *(random_book(rng) for _ in range(20))]
    for drill in DRILLS.values():
        books = rng.choices([book for book in houses if drill in offered(book)], k=100)
        times[drill.skill] = [time for book in books for time in each_question(drill, book, rng)]
    slowest = max(times, key=lambda skill: sum(times[skill]) / len(times[skill]))
    yield "a question, over all drills", with_the_mean([t for each in times.values() for t in each])
    yield f"a question of the slowest drill ({slowest})", with_the_mean(times[slowest])

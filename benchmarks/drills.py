"""Drawing a sitting's questions and wording them in both languages."""

from time import perf_counter

from benchmarks.timing import with_the_mean
from tests.play.random_houses import random_book
from trainer.drills import DRILLS, offered
from trainer.files.rulebooks import HOUSES, shipped
from trainer.words.questions import worded


def each_question(drill, book, seed):
    began = perf_counter()
    questions = [worded(q) for episode in drill.sitting(book, seed, {}) for q in episode]
    return (perf_counter() - began) / len(questions)


def run(rng):
    times, houses = {}, [*map(shipped, HOUSES), *(random_book(rng) for _ in range(20))]
    for drill in DRILLS.values():
        books = [book for book in houses if drill in offered(book)]
        seeds = (rng.getrandbits(64) for _ in range(200))
        times[drill.skill] = [each_question(drill, rng.choice(books), seed) for seed in seeds]
    slowest = max(times, key=lambda skill: sum(times[skill]))
    yield "a question, over all drills", with_the_mean([t for each in times.values() for t in each])
    yield f"a question of the slowest drill ({slowest})", with_the_mean(times[slowest])

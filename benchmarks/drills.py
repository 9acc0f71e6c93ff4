"""Drawing a sitting's questions and wording them in both languages."""

from time import perf_counter

from benchmarks.timing import spread
from trainer.drills import DRILLS, offered
from trainer.files.rulebooks import HOUSES, shipped
from trainer.words.questions import worded


def each_question(drill, book, seed):
    began = perf_counter()
    questions = [worded(q) for episode in drill.sitting(book, seed, {}) for q in episode]
    return (perf_counter() - began) / len(questions)


def run(rng):
    times = {}
    for drill in DRILLS.values():
        books = [book for book in map(shipped, HOUSES) if drill in offered(book)]
        seeds = (rng.getrandbits(64) for _ in range(200))
        times[drill.skill] = [each_question(drill, rng.choice(books), seed) for seed in seeds]
    slowest = max(times, key=lambda skill: sum(times[skill]))
    yield "a question, over all drills", spread([t for each in times.values() for t in each], 99)
    yield f"a question of the slowest drill ({slowest})", spread(times[slowest], 99)

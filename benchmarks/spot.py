"""Spot the error, and a practice table's log."""

from benchmarks.timing import seconds, spread
from trainer.audit.rows import rows_of
from trainer.files.rulebooks import HOUSES, shipped
from trainer.questions.question import action
from trainer.shift import flow
from trainer.shift.spot import staging, verdict
from trainer.shift.state import Options
from trainer.words.labels import PHASES
from trainer.words.spot import worded


def run(rng):
    books = [shipped(rng.choice(HOUSES)) for _ in range(200)]
    dealing = [seconds(lambda book=book: worded(staging.film(book, rng))) for book in books]
    yield "a round to watch, dealt and worded", spread(dealing)
    stop = action(verdict.STOP, mistake="order-error", step=9)
    made = [(staging.film(book, rng), book) for book in books]
    judging = [seconds(lambda each=each: verdict.judge(*each, stop)) for each in made]
    yield "a stop, judged", spread(judging)
    for rounds in (1, 100):
        log = flow.begin(books[0], Options("practice", 7, True, frozenset(PHASES), rounds), 1).log
        times = [seconds(lambda log=log: list(rows_of(log))) for _ in range(20)]
        yield f"the rows of a table's log, rounds: {rounds}", spread(times)

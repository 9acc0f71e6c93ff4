"""Asking stored questions again under another rulebook, and what keeping their tables takes."""

from statistics import median
from time import perf_counter

from benchmarks.timing import spread
from trainer.drills import offered
from trainer.files.rulebooks import shipped
from trainer.shift import flow, marking, posing
from trainer.shift.reasking import key_under
from trainer.shift.state import Options
from trainer.store.sittings import packed
from trainer.words.questions import worded


def from_drills(book, rng):
    sittings = (drill.sitting(book, rng.getrandbits(64), {}) for drill in offered(book) * 5)
    return [worded(question) for sitting in sittings for run in sitting for question in run]


def from_a_table(book, rng, players):
    made_up = frozenset({"shoe"})
    shift = flow.begin(book, Options("practice", players, True, made_up, 10), rng.getrandbits(40))
    while not shift.over:
        right = posing.posed(shift, book).accepted[0]
        marked = marking.mark(shift, book, right)
        shift = marked.shift
        yield worded(marked.question)


def run(rng):
    book, other = shipped("progressive"), shipped("american")
    for what, questions in (
        ("a drill's question", from_drills(book, rng)),
        ("a table step, 1 player", list(from_a_table(book, rng, 1))),
        ("a table step, 7 players", list(from_a_table(book, rng, 7))),
    ):
        times = []
        for question in questions:
            for asked in (book, other):
                began = perf_counter()
                key_under(question, asked)
                times.append(perf_counter() - began)
        size = median(len(packed(question)) for question in questions)
        yield f"{what}, asked again", f"{spread(times, 99)}; {size:.0f} bytes stored"

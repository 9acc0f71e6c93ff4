"""A tap in the situation builder, from the request to the redrawn page; and the list."""

from decimal import Decimal

from benchmarks.casino import newly_set_up
from benchmarks.timing import seconds, spread
from tests.web.building import Bench
from trainer.play.builder import autofill, edits
from trainer.play.builder.layout import Layout
from trainer.play.builder.rehearsal import Rehearsal
from trainer.play.situation import ScriptedBox
from trainer.school import people
from trainer.school.situations import shelf
from trainer.store.people import Role
from trainer.store.situations import Caption


def laid_out(book, rng, seats, rounds, ticks):
    layout = Layout()
    for seat in range(1, seats + 1):
        layout = edits.with_bets(layout, 1, ScriptedBox(seat, Decimal(25)))
    for number in range(1, rounds + 1):
        layout = edits.with_another_round(layout) if number > 1 else layout
        layout = autofill.finished(layout, book, number, rng)
    for step in rng.sample([s for s in Rehearsal(layout, book).steps() if s.name], ticks):
        layout = edits.with_tick(layout, step.round, step.name, ticked=True)
    return layout


def run(rng):
    with newly_set_up(pit_boss=1) as casino:
        school, boss = casino.school, casino.client(Role.PIT_BOSS)
        (author,), book = people.everyone(school), school.book("progressive")
        for seats, rounds, ticks in ((2, 1, 3), (7, 3, 10), (7, 12, 100)):
            layout = laid_out(book, rng, seats, rounds, ticks)
            made = shelf.begin(school, author, book.id, layout, Caption())
            bench = Bench(boss, boss.post(f"/desk/situations/{made}/copy"))
            size = f"{seats} seats, {rounds} rounds, {ticks} ticks"

            def tap(bench=bench):
                assert bench.send("bets", seat=1, bet=rng.randint(5, 500)).status_code == 200

            tap()
            yield f"change a bet: {size}", spread([seconds(tap) for _ in range(20)])
        for _ in range(194):
            shelf.begin(school, author, book.id, laid_out(book, rng, 3, 2, 4), Caption())
        yield "list 200 situations", spread(boss.times("/desk/situations", 10))

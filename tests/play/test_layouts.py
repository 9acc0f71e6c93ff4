"""Layouts under random houses, and those that are worked back from drills and dealt rounds."""

from decimal import Decimal
from functools import partial
from random import Random

import pytest

from tests.play.random_houses import random_book
from trainer.drills import DRILLS
from trainer.files.rulebooks import HOUSES, shipped
from trainer.game import events as ev
from trainer.play.builder import autofill, edits
from trainer.play.builder.layout import Layout, Slot, usual_ritual
from trainer.play.builder.rehearsal import Rehearsal, lost_ticks
from trainer.play.builder.retracing import Glimpse, retraced
from trainer.play.referee import referee
from trainer.play.situation import Asked, Backer, ScriptedBox
from trainer.questions.grading import can_give
from trainer.school.situations import starting
from trainer.school.situations.asking import is_ticked, posed_steps, weighed_steps
from trainer.shift.controls import action_of
from trainer.shift.state import Options, Shift, copied
from trainer.words.questions import worded

WORDS = ("hit", "stand", "double", "split", "split", "surrender", "touch")


def some_layout(book, rng, rounds=3):
    layout = Layout(ritual=usual_ritual(book) if rng.random() < 0.2 else None)
    layout = layout.with_round(1, pool=Decimal(90_000))
    for number in range(1, rounds + 1):
        for seat in rng.sample(range(1, book.settings.seats + 1), min(2, book.settings.seats)):
            bet = book.limits.min * rng.choice((2, 4, 10, 5000))
            box = ScriptedBox(
                seat,
                bet,
                insurance=rng.choice((None, bet / 2)),
                jackpot=rng.random() < 0.3,
                behind=(Backer("Ana", bet, bet / 2),) * rng.randrange(2),
                absent=rng.random() < 0.2,
            )
            layout = edits.with_bets(layout, number, box)
            first, other = (
                autofill.some_card(layout, book, r, "", rng) for r in rng.sample("A78K", 2)
            )
            for index, card in enumerate((first, rng.choice((first, other)))):
                layout = edits.with_card(layout, Slot("card", number, seat, index), card)
                layout = edits.with_request(
                    layout, Slot("request", number, seat, index), Asked(rng.choice(WORDS))
                )
        layout = autofill.finished(layout, book, number, rng)
        if Rehearsal(layout, book).run().halt:  # a small shoe has too few of some card
            return some_layout(book, rng, rounds)
        layout = edits.with_another_round(layout) if number < rounds else layout
    return layout


def assert_it_asks_for(step, question, table):
    shown, event = question.accepted[0], step.moment.event
    assert can_give(question.controls, shown)
    assert question.clause == step.moment.clause
    if isinstance(event, ev.Request):
        assert shown.verb == ("refuse" if step.moment.refusal else "accept")
    elif not isinstance(event, ev.PlaceMarker):
        assert shown == action_of(table, event)


@pytest.mark.parametrize("seed", range(24))
def test_each_step_asks_for_what_the_referee_does(seed):
    rng = Random(seed)
    book = random_book(rng) if seed % 2 else shipped(HOUSES[seed // 2 % len(HOUSES)])
    rehearsal = Rehearsal(some_layout(book, rng), book)
    posed = []
    for step, question in posed_steps(rehearsal, lambda step: True):
        posed.append((step, question))
        if question:
            assert_it_asks_for(step, question, rehearsal.table)
    weighed = weighed_steps(Rehearsal(rehearsal.layout, book), lambda step: True)
    assert [each for _, each in weighed] == [q.rests_on if q else () for _, q in posed]
    by_the_referee = [r.moment for each in referee(rehearsal.as_situation()) for r in each.moments]
    assert [step.moment for step, _ in posed if not isinstance(step.moment.event, ev.Ask)] == [
        moment for moment in by_the_referee if not isinstance(moment.event, ev.Ask)
    ]
    names = [(step.round, step.name) for step, question in posed if question]
    assert len(set(names)) == len(names)


@pytest.mark.parametrize("seed", range(40))
def test_a_round_is_retraced_from_its_last_moment_alone(seed):
    rng, book = Random(seed), shipped(HOUSES[seed % len(HOUSES)])

    def at_the_end(layout):
        rehearsal = Rehearsal(layout, book)
        for step in rehearsal.steps():
            if isinstance(step.moment.event, ev.Clear):
                return copied(Shift(Options("practice", 0), 0, rehearsal.table)).table
        return None

    def boxes(table):
        return [
            ([hand.cards for hand in b.hands], b.net(), b.net("Ana")) for b in table.boxes.values()
        ]

    while not (table := at_the_end(some_layout(book, rng, rounds=1))):
        pass
    assert boxes(at_the_end(retraced([Glimpse(table)], book, rng))) == boxes(table)


@pytest.mark.parametrize("house", HOUSES)
def test_every_drill_gives_a_finished_situation_with_its_steps_ticked(house):
    book, rng = shipped(house), Random(house)
    for drill in starting.drills_of(book):
        for _ in range(6):
            layout = starting.layout_from_drill(drill, book, rng)
            assert Rehearsal(layout, book).run().halt is None, drill.skill
            assert layout.ticks, drill.skill
            assert lost_ticks(layout, book) == [], drill.skill


@pytest.mark.parametrize("skill", ["absent", "bank", "ace-table", "payouts", "sevens"])
def test_a_drills_own_questions_are_the_ticked_ones(skill):
    book, rng, compared = shipped("progressive"), Random(skill), 0
    for case in DRILLS[skill].plan(rng, {}) * 3:
        questions = DRILLS[skill].questions(book, rng.getrandbits(64), case)
        rehearsal = Rehearsal(starting.layout_of_questions(questions, book, rng), book)
        posed = posed_steps(rehearsal, partial(is_ticked, rehearsal))
        ticked = {question.solution for _, question in posed if question}
        for question in questions:
            # At a table, leaving chips to ride and paying no prize take no step.
            if isinstance(question.solution, ev.Chore) and type(question.solution) is not ev.Ride:
                assert worded(question).solution in ticked
                compared += 1
    assert compared > 5

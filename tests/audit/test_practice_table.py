"""What a faultless trainee deals at the practice table makes a log that audits clean."""

from random import Random

import pytest

from tests.audit.tables import findings_of
from tests.dealers import any_tap, as_action, faultless, shoe
from tests.play.random_houses import random_book
from trainer.files.rulebooks import HOUSES, shipped
from trainer.game import events as ev
from trainer.game.effects import apply
from trainer.shift import as_question, flow, marking
from trainer.shift.controls import chore_of
from trainer.shift.expectations import carry_out, expected
from trainer.shift.state import Options

_WITH_A_ROW = ev.Deal | ev.Reveal | ev.Settle | ev.Peek | ev.Forfeit | ev.HandBack


@pytest.mark.parametrize("seed", range(16))
def test_any_right_steps_through_a_whole_shoe(seed, monkeypatch):
    rng = Random(seed)
    book = shipped(HOUSES[seed % 4]) if seed < 8 else random_book(rng)
    events = [ev.SetLimits(book.limits)]

    def noted(table, event):
        events.append(event)
        apply(table, event)

    monkeypatch.setattr(flow, "apply", noted)
    shift = shoe(book, seed, players=min(4, book.settings.seats))
    while not shift.over:
        carry_out(shift, book.settings, rng.choice(expected(shift, book.settings)), None)
        flow.run_on(shift, book.settings)
    assert ev.Clear() in events
    assert findings_of(events, book) == []


def _audition_with_a_wrong_tap(book, seed):
    """Its events, and what the tap did."""
    rng = Random(seed)
    shift = flow.begin(book, Options("audition", 3, True, frozenset(["shoe"]), 1), seed)
    events, right_steps, slip = list(shift.log), rng.randrange(25), None
    while not shift.over:
        tapping = right_steps <= 0 and not (slip or shift.waiting)
        given = (
            any_tap(as_question.posed(shift, book), rng) if tapping else faultless(shift, book, rng)
        )
        chore = chore_of(shift.table, as_action(given))
        if tapping and not isinstance(chore, _WITH_A_ROW):
            right_steps = rng.randrange(2)
        elif marked := marking.mark(shift, book, as_action(given)):
            slip = slip if marked.correct else slip or chore
            shift, right_steps = marked.shift, right_steps - 1
            events += shift.log
    return events, slip


def test_a_wrong_tap_that_moves_a_card_or_chips_is_found():
    codes = []
    for seed in range(120):
        book = shipped(HOUSES[seed % 4])
        events, slip = _audition_with_a_wrong_tap(book, seed)
        findings = findings_of(events, book)
        assert bool(findings) == bool(slip), (seed, slip)
        codes += [finding.code for finding in findings]
    assert len(codes) > 60
    assert codes.count("round-lost") < 0.05 * len(codes)

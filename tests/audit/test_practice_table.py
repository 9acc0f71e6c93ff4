"""What a faultless trainee deals at the practice table makes a log that audits clean."""

from random import Random

import pytest

from tests.audit.tables import findings_of
from tests.dealers import shoe
from tests.play.random_houses import random_book
from trainer.files.rulebooks import HOUSES, shipped
from trainer.game import events as ev
from trainer.game.effects import apply
from trainer.shift import flow
from trainer.shift.expecting import carry_out, expected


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

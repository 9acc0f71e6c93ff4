from decimal import Decimal
from typing import get_args

import msgspec
import pytest

from tests.tables import EUROPEAN, bet, betting
from trainer.game import events as ev
from trainer.game.effects import _EFFECTS
from trainer.game.money import Limits
from trainer.game.rulings import Note

TEN = Decimal(10)


@pytest.mark.parametrize(
    "event",
    [
        *(ev.Authorise(by) for by in ("officer", "floor-chief", "dealer", "management")),
        *(
            ev.Play(1, word)
            for word in ("hit", "stand", "double", "split", "surrender", "even-money")
        ),
        *(ev.Conduct(1, act) for act in ("touch", "appeal", "advise")),
        ev.Settle(1, "pay", TEN, wager="jackpot"),
        ev.Settle(1, "take", TEN, wager="insurance"),
        ev.Settle(1, "push", TEN),
        ev.SetLimits(Limits()),
        ev.NewShoe(6),
        ev.Burn(1),
        ev.OfferInsurance(),
        ev.BetBehind(1, "Ana", TEN),
        bet(1),
    ],
)
def test_an_event_that_was_stored_opens_as_it_was(event):
    assert msgspec.json.decode(msgspec.json.encode(event), type=ev.AnyEvent) == event


def test_a_holder_consents_to_a_backer_unless_the_event_says_otherwise():
    assert betting(EUROPEAN, 10).allows(ev.BetBehind(1, "Ana", TEN))


def test_a_reason_with_no_figures_has_none():
    assert Note("not-due").values == {}


def test_every_kind_of_event_has_an_effect():
    assert set(_EFFECTS) == set(get_args(ev.AnyEvent))

from decimal import Decimal

import pytest

from tests.tables import PROGRESSIVE, behind, betting, but
from trainer.game import events as ev

HOUSE = but(PROGRESSIVE, double_for_less=True, behind_amount="within-limits", behind_own_box=False)


@pytest.mark.parametrize(
    ("backing", "chip", "won"),
    [(10, "0.50", 13), (10, "5", 10), (15, "0.50", 20), (30, "0.50", 40), (90, "0.50", 120)],
)
def test_a_backer_follows_a_double_for_less_as_far_as_chips_can_make_it(backing, chip, won):
    at = betting(HOUSE, 30, chip=chip).do(behind(1, "Ana", backing)).deal("6 5", bank="9 8")
    at.until(ev.Ask).do(ev.Play(1, "double", amount=Decimal(10))).finish("T")
    assert (at.net(), at.net(who="Ana")) == (40, won)

"""A log with rows missing is a lost round, not the dealer's mistake."""

import pytest

from tests.audit.logs import found, house, log
from tests.audit.rounds import CLEAN, STAND, TWO, one
from tests.audit.tables import findings_in


@pytest.mark.parametrize(
    ("dealt", "line"),
    [
        (CLEAN.replace("deal 2 Q;", ""), 5),
        (CLEAN.replace("bet 2 20;", ""), 4),
        (CLEAN.replace("stand 1;", "hit 1; stand 1;"), 11),
        (TWO + "stand 1", 10),
        (TWO + STAND, 12),
        ("bet 1 10", 2),
    ],
)
def test_a_round_with_rows_missing_says_where_it_was_lost(dealt, line):
    findings = findings_in(log(dealt, CLEAN), house())
    assert [(f.code, f.round, f.line, f.cost) for f in findings] == [("round-lost", "1", line, 0)]


def test_a_backer_who_insures_and_is_paid_with_no_bet_is_one_missing_row():
    dealt = one("K", "A", "9", "7") + "bet 1 @2 insurance 5; stand 1; reveal bank;"
    assert found(dealt + "take 1 @2 insurance 5; pay 1 10; pay 1 @2 10") == [
        "round-lost play.insurance"
    ]


def test_an_absent_boxs_draw_does_not_stand_in_for_a_card_that_is_missing():
    dealt = TWO.replace("bet 1", "absent 1").replace("1 K", "1 2").replace("deal 1 9;", "")
    assert found(dealt + "deal 1 8; stand 2; reveal bank; pay 2 20; take 1 10") == [
        "round-lost deal.order"
    ]

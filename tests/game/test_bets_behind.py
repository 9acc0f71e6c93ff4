from decimal import Decimal

import pytest

from tests.tables import DOUBLE_ELEVEN, EUROPEAN, PROGRESSIVE, behind, bet, betting, but
from trainer.game import events as ev


def test_double_eleven_has_no_bets_behind():
    refusal = betting(DOUBLE_ELEVEN, 10, 10).refuses(behind(1, 2, 10))
    assert refusal == ("bets.behind", "not-offered")


@pytest.mark.parametrize("rules", [PROGRESSIVE, EUROPEAN])
@pytest.mark.parametrize(
    ("request_", "code"),
    [
        (behind(1, 2, 10, consent=False), "no-consent"),
        (behind(1, 1, 10), "own-backer"),
        (behind(5, 2, 10), "no-bet-on-the-box"),
    ],
)
def test_a_backer_needs_another_players_bet_and_consent(rules, request_, code):
    assert betting(rules, 10, 10).refuses(request_) == ("bets.behind", code)


@pytest.mark.parametrize("who", ["Ana", 4])
def test_only_the_progressive_house_asks_for_a_box_of_the_backers_own(who):
    refusal = betting(PROGRESSIVE, 10).refuses(behind(1, who, 10))
    assert refusal == ("bets.behind", "no-box-of-their-own")
    assert betting(EUROPEAN, 10).allows(behind(1, who, 10))


def test_a_backer_cannot_then_take_their_own_bet_back():
    withdrawal = ev.ChangeBet(2, Decimal(0))
    at = betting(PROGRESSIVE, 10, 10).do(behind(1, 2, 10))
    assert at.refuses(withdrawal) == ("bets.behind", "no-box-of-their-own")
    assert betting(EUROPEAN, 10, 10).do(behind(1, 2, 10)).allows(withdrawal)


def test_an_absent_player_neither_is_backed_nor_backs():
    at = betting(PROGRESSIVE, 10).do(bet(2, 10, absent=True))
    assert at.refuses(behind(2, 1, 10)) == ("bets.behind", "holder-is-away")
    assert at.refuses(behind(1, 2, 10)) == ("bets.behind", "backer-is-away")


@pytest.mark.parametrize(("holder", "backer"), [(100, 100), (500, 500), (501, 499), (998, 2)])
def test_a_progressive_backer_matches_the_holder_or_makes_up_the_maximum(holder, backer):
    at = betting(PROGRESSIVE, holder, 10)
    assert at.allows(behind(1, 2, backer))
    for wrong in (backer - 1, backer + 1):
        assert at.refuses(behind(1, 2, wrong)) == ("bets.behind-amount", "must-be-exactly")


def test_a_later_backer_gets_what_the_earlier_ones_left():
    at = betting(PROGRESSIVE, 400, 10, 10, 10).do(behind(1, 2, 400))
    assert not at.allows(behind(1, 3, 400))
    refusal = at.do(behind(1, 3, 200)).refuses(behind(1, 4, 5))
    assert refusal == ("bets.behind-amount", "box-at-the-maximum")


def test_a_european_box_takes_three_bets_with_the_holders():
    two_backers = behind(1, "Ana", 5), behind(1, "Luz", 50)
    third = behind(1, "Eva", 5)
    assert betting(EUROPEAN, 10).do(*two_backers).refuses(third) == ("bets.behind", "box-is-full")
    assert betting(but(EUROPEAN, behind_counts_holder=False), 10).do(*two_backers).allows(third)


@pytest.mark.parametrize(
    ("amount", "code"), [("4.50", "under-the-minimum"), ("400.50", "box-over-the-maximum")]
)
def test_european_bets_each_meet_the_minimum_and_together_the_maximum(amount, code):
    at = betting(EUROPEAN, 600)
    assert at.allows(behind(1, "Ana", 5))
    assert at.allows(behind(1, "Ana", 400))
    assert at.refuses(behind(1, "Ana", amount)) == ("bets.behind-amount", code)


def test_a_house_may_apply_the_maximum_to_each_bet_alone():
    assert betting(but(EUROPEAN, behind_maximum="each"), 600).allows(behind(1, "Ana", 1000))


def test_a_backer_decides_nothing():
    at = betting(EUROPEAN, 10).do(behind(1, "Ana", 10)).deal("T 5", bank="9")
    assert at.refuses(ev.Play(1, "hit", who="Ana")) == ("bets.backers", "holder-decides")


def test_backers_match_every_split_and_double_even_past_the_maximum():
    at = betting(EUROPEAN, 600).do(behind(1, "Ana", 400)).deal("8 8", bank="9")
    at.finish("split 3 double T T stand 8")
    assert (at.net(), at.net(who="Ana")) == (1800, 1200)


def test_the_last_chip_under_the_maximum_may_be_bet_behind():
    assert betting(PROGRESSIVE, "999.50", 10).allows(behind(1, 2, "0.50"))


def test_under_an_unknown_maximum_a_backer_bets_anything_up_to_the_holders_stake():
    at = betting(PROGRESSIVE, 100, 10, max=None)
    assert [n for n in (0, 40, 100, 101) if at.allows(behind(1, 2, n))] == [40, 100]


def test_a_backer_follows_a_double_for_less_in_proportion():
    at = betting(but(EUROPEAN, double_for_less=True), 30, chip=None).do(behind(1, "Ana", 10))
    at.deal("6 5", bank="9").do(ev.Play(1, "double", amount=Decimal(10))).finish("T 8")
    assert at.net(who="Ana") == Decimal("13.33")

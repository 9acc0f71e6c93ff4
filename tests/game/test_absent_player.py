from decimal import Decimal

import pytest

from tests.tables import DOUBLE_ELEVEN, EUROPEAN, PROGRESSIVE, Position, bet, but, insure, pay, take
from trainer.game import events as ev

ROUNDS = {"win": "T 9", "tie": "T 8", "loss": "T 7", "blackjack": "A K"}  # against 18


def away(stake=100, rules=PROGRESSIVE):
    return Position(rules).do(bet(1, stake, absent=True))


def after(results, stake=100, **changes):
    """The table once the last of these rounds is settled."""
    at = away(stake, but(PROGRESSIVE, **changes))
    for number, result in enumerate(results.split()):
        if number:
            at.do(ev.Clear())
        at.deal(ROUNDS[result], bank="T 8").until(ev.Settle)
        at.do(*at.chores)
    return at


def ride(amount):
    return ev.Ride(1, Decimal(amount))


def forfeit(amount):
    return ev.Forfeit(1, Decimal(amount))


@pytest.mark.parametrize("rules", [EUROPEAN, DOUBLE_ELEVEN])
def test_the_other_houses_do_not_deal_to_an_absent_player(rules):
    assert Position(rules).refuses(bet(1, absent=True)) == ("absent.play", "no-absent-players")


@pytest.mark.parametrize("hand", ["2 2", "6 5", "5 5"])
def test_the_box_draws_on_11_or_less(hand):
    assert away().deal(hand, bank="9 8").due == [(ev.Deal(1), "absent.play")]


@pytest.mark.parametrize("hand", ["T 2", "8 8", "A A", "A 2"])
def test_the_box_stands_on_12_or_more_soft_totals_too(hand):
    assert away().deal(hand, bank="9 8").due == [(ev.Stop(1), "absent.play")]


def test_the_box_draws_until_it_has_12():
    assert away().deal("2 3", bank="9 8").finish("2 4 A").hands() == ["2 3 2 4 A"]


@pytest.mark.parametrize(("hand", "chore"), [("A 6", ev.Deal(1)), ("A 7", ev.Stop(1))])
def test_a_house_may_draw_on_soft_totals(hand, chore):
    at = away(rules=but(PROGRESSIVE, absent_soft_totals="draw-to-17"))
    assert at.deal(hand, bank="9 8").chores == [chore]


@pytest.mark.parametrize("wish", [ev.Play(1, "split"), ev.Play(1, "double"), insure(1, 50)])
def test_the_box_never_splits_doubles_or_insures(wish):
    assert away().deal("5 5", bank="A 8").refuses(wish) == ("absent.play", "holder-is-away")


def test_nobody_changes_the_stake_while_its_holder_is_away():
    refusal = away().refuses(ev.ChangeBet(1, Decimal(50)))
    assert refusal == ("absent.play", "holder-is-away")


@pytest.mark.parametrize(
    ("results", "chips"), [("win", 200), ("tie", 100), ("blackjack", 250), ("win win", 400)]
)
def test_the_stake_rides_with_its_winnings(results, chips):
    assert after(results).do(ev.Clear()).due == [(ride(chips), "absent.rounds")]


@pytest.mark.parametrize(("results", "chips"), [("win win win", 800), ("tie tie tie", 100)])
def test_after_three_rounds_ties_included_it_all_goes_to_the_bank(results, chips):
    at = after(results)
    assert at.due == [(forfeit(chips), "absent.rounds")]
    assert at.clear().due == []


def test_a_house_may_leave_ties_uncounted():
    assert after("win tie win", absent_tie_counts=False).do(ev.Clear()).chores == [ride(400)]


@pytest.mark.parametrize("results", ["loss", "win win loss"])
def test_a_loss_ends_it_and_frees_the_box(results):
    at = after(results).do(ev.Clear())
    assert at.due == []
    assert at.allows(bet(1))


def test_the_maximum_itself_rides_and_anything_over_goes_to_the_bank():
    assert after("win", 500).do(ev.Clear()).chores == [ride(1000)]
    assert after("win", "500.50").due == [(forfeit(1001), "absent.maximum")]


def test_a_house_may_play_the_maximum_and_set_the_rest_aside():
    capped = {"stake": 600, "absent_over_maximum": "play-the-maximum"}
    assert after("win", **capped).do(ev.Clear()).due == [(ride(1000), "absent.maximum")]
    assert after("win win win", **capped).chores == [forfeit(3200)]
    assert after("win loss", **capped).chores == [forfeit(200)]


def test_a_holder_who_comes_back_has_the_chips_and_bets_as_usual():
    at = after("win win").do(ev.Clear())
    assert at.refuses(bet(1)) == ("bets.seats", "box-is-taken")
    assert at.do(ev.ComeBack(1)).due == [(ev.HandBack(1, Decimal(400)), "absent.return")]
    assert at.do(*at.chores, bet(1, 25)).deal("6 5", bank="9 8").chores == [ev.Ask(1)]


@pytest.mark.parametrize("order", [1, -1])
def test_a_holder_back_in_mid_round_plays_the_hand_and_has_what_it_leaves(order):
    at = away().deal("8 8", bank="9 8").do(ev.ComeBack(1))
    first, second = [pay(1, 100, hand=1), take(1, 100, hand=2)][::order]
    assert at.play("split T stand 7 stand").until(ev.Settle).do(first).chores == [second]
    assert at.do(second).chores == [ev.HandBack(1, Decimal(100))]


def test_a_holder_who_comes_back_after_the_third_round_is_too_late():
    refusal = after("win win win").clear().refuses(ev.ComeBack(1))
    assert refusal == ("absent.return", "no-chips-waiting")


def test_a_house_may_have_the_chips_play_out():
    at = after("win", absent_return="plays-out").do(ev.Clear())
    assert at.refuses(ev.ComeBack(1)) == ("absent.return", "chips-play-out")


def test_where_ties_are_uncounted_three_wins_still_end_it():
    assert after("win win tie win", absent_tie_counts=False).chores == [forfeit(800)]


def test_the_smallest_stake_rides_too():
    at = Position(PROGRESSIVE, min=None).do(bet(1, "0.50", absent=True)).deal("T 8", bank="T 8")
    assert at.clear().chores == [ride("0.50")]


def test_chips_go_to_the_bank_from_the_highest_seat_down():
    at = Position(but(PROGRESSIVE, absent_rounds=1)).do(bet(1, absent=True), bet(2, absent=True))
    at.deal("T 9", "T 9", bank="T 8").until(ev.Settle).do(pay(2, 100), pay(1, 100))
    assert at.chores == [ev.Forfeit(2, Decimal(200)), forfeit(200)]


def test_a_bet_accepted_on_an_absent_players_box_ends_the_absence():
    at = after("win").do(ev.Clear()).blunder(bet(1, 25)).deal("T 9", bank="T 8")
    assert at.play("stand").clear().due == []


def test_chips_left_to_ride_on_a_table_joined_mid_shoe_ride_on():
    at = Position(PROGRESSIVE).blunder(ride(100)).deal("T 9", bank="T 8")
    assert at.clear().chores == [ride(200)]


def test_a_forfeit_of_chips_that_were_not_waiting_changes_nothing():
    assert Position(PROGRESSIVE).do(bet(1)).blunder(forfeit(100)).chores == [ev.Deal(1)]


def test_the_box_stands_by_rule_after_a_card_that_somebody_asked_for():
    at = away().deal("6 5", bank="9 8").blunder(ev.Play(1, "hit")).play("5")
    assert at.do(ev.Stop(1)).chores == [ev.Reveal(ev.BANK)]
